type Props<T> = { label: string; names: readonly T[]; chosen: T; onChoose: (name: T) => void };

/** Buttons of which one is pressed. */
export function Choices<T extends string>({ label, names, chosen, onChoose }: Props<T>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {names.map((name) => (
        <button
          type="button"
          key={name}
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          {name.charAt(0).toUpperCase() + name.slice(1)}
        </button>
      ))}
    </fieldset>
  );
}

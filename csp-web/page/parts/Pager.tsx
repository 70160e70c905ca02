type Props = {
  noun: string;
  at: number;
  first: number;
  last: number;
  onTurn: (at: number) => void;
};

export function Pager({ noun, at, first, last, onTurn }: Props) {
  return (
    <div class="pager">
      <button type="button" disabled={at <= first} onClick={() => onTurn(at - 1)}>
        Previous
      </button>
      <input
        type="range"
        aria-label={noun}
        min={first}
        max={last}
        value={at}
        onInput={(event) => onTurn(event.currentTarget.valueAsNumber)}
      />
      <button type="button" class="primary" disabled={at >= last} onClick={() => onTurn(at + 1)}>
        Next
      </button>
    </div>
  );
}

import type { Step } from "../engine/pool.ts";

/** The reason for a step. What follows from a supposition is indented. */
export function Argument({ step }: { step: Step }) {
  return (
    <section class="argument" aria-label="Reason">
      <p>
        <strong>{step.says}</strong> <span class="quiet">({step.technique})</span>
      </p>
      <ol>
        {step.lines.map(([depth, line], at) => (
          <li key={at} style={{ "--depth": depth }}>
            {line}
          </li>
        ))}
      </ol>
    </section>
  );
}

// Findings in words.

import type { Clues, Count } from "../engine/pool.ts";
import type { Findings } from "../state/findings.ts";
import type { Status } from "./Stage.tsx";

/** A count of more digits is rounded in the line above the board. */
const LONGEST_COUNT = 12;

function grouped({ digits, isExact }: Count): string {
  // A count that was cut short may know of fewer than the two that the verdict found.
  const count = BigInt(digits) < 2n ? 2n : BigInt(digits);
  return (isExact ? "" : "At least ") + count.toLocaleString("en");
}

export function statusOf(found: Findings | undefined): Status {
  if (!found) return { says: "No verdict yet" };
  const { solutions, count, grade } = found;
  if (solutions.length === 0) return { says: "No solution", tone: "bad" };
  if (solutions.length === 1)
    return { says: `Unique solution${grade ? `, ${grade.word}` : ""}`, tone: "good" };
  if (!count) return { says: "Several solutions", tone: "open" };
  const { digits, isExact } = count;
  const rounded = `${isExact ? "About" : "At least"} ${digits[0]}.${digits[1]} × 10^${digits.length - 1}`;
  return {
    says: `${digits.length > LONGEST_COUNT ? rounded : grouped(count)} solutions`,
    tone: "open",
  };
}

function List({ lead, clues }: { lead: string; clues: Clues }) {
  return (
    <>
      <p>{lead}</p>
      <ul>
        {clues.names.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </>
  );
}

export function Report({
  found,
  onGoOn,
}: {
  found: Findings | undefined;
  onGoOn: (() => void) | undefined;
}) {
  const { clash, count, shared, grade, spare } = found ?? {};
  const lead = clash?.isMinimal
    ? "These clash:"
    : "These clash, though some may not be needed for that:";
  return (
    <section class="report" aria-label="Findings">
      {clash &&
        (clash.clues.names.length > 0 ? (
          <List lead={lead} clues={clash.clues} />
        ) : (
          <p>The genre's rules cannot be met on this board.</p>
        ))}
      {count && count.digits.length > LONGEST_COUNT && <p>{grouped(count)} solutions.</p>}
      {count && !(shared && count.isExact) && (
        <p>
          {shared ? "The count is not finished. " : "What is forced is not yet known. "}
          {onGoOn && (
            <button type="button" onClick={onGoOn}>
              Go on for as long as it takes
            </button>
          )}
        </p>
      )}
      {grade && (
        <p>
          Grade {grade.value.toFixed(1)}, which is {grade.word}. Hardest step: {grade.hardest}.
        </p>
      )}
      {spare &&
        (spare.names.length > 0 ? (
          <List lead="Any one of these can go:" clues={spare} />
        ) : (
          <p>No clue can go.</p>
        ))}
    </section>
  );
}

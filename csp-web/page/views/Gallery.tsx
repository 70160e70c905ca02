import { useSignal } from "@preact/signals";
import { Picture } from "../board/Picture.tsx";
import { Header } from "../parts/Header.tsx";
import { Progress } from "../parts/Progress.tsx";
import { addressOf } from "../state/address.ts";
import { useCatalogue } from "../state/catalogue.ts";
import { everything, forget } from "../state/storage.ts";
import { MAGIC_RULES } from "./Magic.tsx";
import { NewPuzzle } from "./NewPuzzle.tsx";
import { Opener } from "./Opener.tsx";

function Kept() {
  const all = useSignal(everything());
  const remove = (clues: string, label: string) => {
    if (confirm(`Remove ${label}, with its marks?`)) forget(clues);
    all.value = everything();
  };
  if (all.value.length === 0) return null;
  return (
    <section aria-labelledby="kept">
      <h2 id="kept">Your puzzles</h2>
      <ul class="kept">
        {all.value.map(({ clues, label, mode, saved }) => (
          <li key={clues}>
            <a href={addressOf(mode, clues)}>
              <strong>{label}</strong>
              <span class="quiet">
                {mode === "set" ? "Set" : "Played"}{" "}
                {new Date(saved).toLocaleString(undefined, {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
              </span>
            </a>
            <button
              type="button"
              aria-label={`Remove ${label}`}
              onClick={() => remove(clues, label)}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery({ refused }: { refused?: { text: string; cause: string } }) {
  const task = useCatalogue();
  const wanted = useSignal("");
  return (
    <div class="gallery">
      <Header />
      <main>
        <p class="lead">
          Play with hints that explain themselves. Solve any link. Set a puzzle, and see after each
          clue how many solutions are left. It all runs in your browser.
        </p>
        <Opener refused={refused} />
        <Kept />
        <h2>Genres</h2>
        <ul class="cards">
          <li>
            <a class="thumbnail square" href="#magic" tabIndex={-1} aria-label="Magic square">
              {Array.from({ length: 16 }, (_, cell) => (
                <span key={cell}>{cell === 0 && 1}</span>
              ))}
            </a>
            <h3>Magic square</h3>
            <p>{MAGIC_RULES}</p>
            <div class="buttons">
              <a class="button" href="#magic">
                See the squares
              </a>
            </div>
          </li>
          {task.value.value?.genres.map(({ name, title, summary, example, drawing }) => (
            <li key={name}>
              <a class="thumbnail" href={addressOf("play", example)} tabIndex={-1}>
                <Picture drawing={drawing} label={title} />
              </a>
              <h3>{title}</h3>
              <p>{summary}</p>
              <div class="buttons">
                <a
                  class="button"
                  href={addressOf("play", example)}
                  aria-label={`Try a small ${title}`}
                >
                  Try it
                </a>
                <button
                  type="button"
                  aria-label={`New ${title}`}
                  onClick={() => {
                    wanted.value = name;
                  }}
                >
                  New puzzle
                </button>
              </div>
            </li>
          ))}
        </ul>
        <Progress task={task} />
      </main>
      {wanted.value && (
        <NewPuzzle
          like={{ genre: wanted.value }}
          mode="play"
          onClose={() => {
            wanted.value = "";
          }}
        />
      )}
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Choices } from "../parts/Choices.tsx";
import { Header } from "../parts/Header.tsx";
import { Progress } from "../parts/Progress.tsx";
import { MODES, type Opened } from "../state/address.ts";
import { labelOf, Sheet } from "../state/sheet.ts";
import { useTask } from "../state/task.ts";
import { Gallery } from "./Gallery.tsx";
import { NewPuzzle } from "./NewPuzzle.tsx";
import { Play } from "./Play.tsx";
import { Setting } from "./Setting.tsx";
import { Share } from "./Share.tsx";
import { Solve } from "./Solve.tsx";
import { Watch } from "./Watch.tsx";

const VIEWS = { play: Play, solve: Solve, set: Setting, watch: Watch };

function Open({ sheet }: { sheet: Sheet }) {
  const dialog = useSignal<"share" | "new" | undefined>(undefined);
  const show = (which: typeof dialog.value) => () => {
    dialog.value = which;
  };
  useLayoutEffect(() => {
    const reload = () => sheet.reload();
    // The address loses a file's marks, which a reload would else put back over later ones.
    sheet.switchTo(sheet.mode.value);
    addEventListener("storage", reload);
    return () => {
      removeEventListener("storage", reload);
      sheet.close();
    };
  }, [sheet]);
  const [mode, { about }] = [sheet.mode.value, sheet.now.value];
  const View = VIEWS[mode];
  return (
    <div class="workbench">
      <Header title={labelOf(about)}>
        <nav>
          <Choices
            label="What to do"
            names={MODES}
            chosen={mode}
            onChoose={(it) => sheet.switchTo(it)}
          />
        </nav>
        <button type="button" onClick={show("new")}>
          New
        </button>
        <button type="button" onClick={show("share")}>
          Share
        </button>
      </Header>
      <View sheet={sheet} />
      {dialog.value === "share" && <Share sheet={sheet} onClose={show(undefined)} />}
      {dialog.value === "new" && (
        <NewPuzzle like={about} mode={mode === "set" ? mode : "play"} onClose={show(undefined)} />
      )}
    </div>
  );
}

export function Workbench({ opened }: { opened: Opened }) {
  const task = useTask<Sheet>([opened], async (ask, show) =>
    show(await Sheet.open(opened.mode, opened.text, ask)),
  );
  const [sheet, cause] = [task.value.value, task.trouble.value];
  if (sheet) return <Open sheet={sheet} />;
  if (cause) return <Gallery refused={{ text: opened.text, cause }} />;
  return (
    <div class="workbench">
      <Header />
      <Progress task={task} />
    </div>
  );
}

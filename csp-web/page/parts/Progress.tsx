import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Task } from "../state/task.ts";

/** What a task is doing, or why it has stopped. It keeps its room when there is nothing to say. */
export function Progress({
  task,
}: {
  task: Pick<Task<unknown>, "doing" | "trouble" | "cancel" | "again">;
}) {
  const [doing, trouble] = [task.doing.value, task.trouble.value];
  const now = useSignal(0);
  const isBusy = doing !== undefined;
  useEffect(() => {
    if (!isBusy) return;
    const timer = setInterval(() => {
      now.value = performance.now();
    }, 250);
    return () => clearInterval(timer);
  }, [isBusy, now]);
  const seconds = doing ? Math.floor((now.value - doing.since) / 1000) : 0;
  return (
    <div class="progress">
      {doing && (
        <div class="busy">
          <progress aria-label={doing.what} />
          <span>
            {doing.what}… {seconds > 0 && `${seconds} s`}
          </span>
          <button type="button" onClick={() => task.cancel()}>
            Cancel
          </button>
        </div>
      )}
      {trouble && (
        <div>
          <span class="trouble" role="alert">
            {trouble}
          </span>
          <button type="button" onClick={() => task.again()}>
            Try again
          </button>
        </div>
      )}
    </div>
  );
}

/** Runs one job at a time. Of those that come meanwhile, only the last is run. */
export function latestOnly(): (job: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let isRunning = false;
  const next = () => {
    const job = waiting;
    waiting = undefined;
    isRunning = job !== undefined;
    job?.().finally(next);
  };
  return (job) => {
    waiting = job;
    if (!isRunning) next();
  };
}

// Says how the search ended, and what the trace leaves out.

import { counted, sayObjective } from "./words.js";

/** @type {Record<string, string | undefined>} */
const STOPS = {
  "solution-limit": "stopped at its solution limit",
  "node-limit": "stopped at its node limit",
  "time-limit": "stopped at its time limit",
  "memory-limit": "stopped at its memory limit",
  "gap-limit": "stopped at its gap limit",
  cancelled: "was interrupted",
  answered: "stopped with the answer that it was asked for",
};

/** @param {Truncated} step */
function sayCap({ events, bytes }) {
  if (bytes !== undefined) return `its cap of ${counted(bytes, "byte")}`;
  return `its cap of ${counted(events, "event")}, which --trace-limit raises`;
}

/** @param {Truncated} step */
export function sayTruncation(step) {
  return `The trace reached ${sayCap(step)}. The search went on unrecorded.`;
}

/**
 * @param {Start} start
 * @param {End} end
 */
export function sayEnd(start, end) {
  const effort = `${counted(end.decisions, "decision")}, ${counted(end.failures, "failure")} and ${counted(end.solutions, "solution")}`;
  const stop = STOPS[end.status ?? ""];
  const sentences = [`The search ${stop ?? "ended"} after ${effort}.`];
  if (end.nogoods) sentences.push(`It learned ${counted(end.nogoods, "nogood")}.`);
  if (end.status === "complete") sentences.push("No branch is left to explore.");
  else if (stop) sentences.push(`There may be ${end.solutions > 0 ? "other " : ""}solutions.`);
  else sentences.push("The trace does not say whether it was complete.");
  if (end.objective) sentences.push(`The best found has ${sayObjective(start, end.objective)}.`);
  return sentences.join(" ");
}

/**
 * A sentence for each way in which the trace is less than a whole search.
 * @param {Start} start
 * @param {Step} last
 */
export function sayOmissions(start, last) {
  const texts = [];
  if (start.filtered) texts.push("Filtered: a cell may show values that it has lost.");
  if (start.max_depth !== undefined) {
    texts.push(`Partial: --trace-depth leaves out every step below depth ${start.max_depth}.`);
  }
  if (last.event === "truncated") texts.push(`Partial: the trace reached ${sayCap(last)}.`);
  else if (last.event !== "end") texts.push("The run stopped before the trace was complete.");
  else {
    const stop = STOPS[last.status ?? ""];
    if (stop) texts.push(`Partial: the search ${stop}.`);
    texts.push(...(last.remarks ?? []));
  }
  return texts;
}

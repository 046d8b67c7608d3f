// Numbers and times as text.

const count = new Intl.NumberFormat("en").format;
const inWords = new Intl.NumberFormat("en", {
  notation: "compact", compactDisplay: "long", maximumSignificantDigits: 3,
}).format;
const compact = (n) => (n < 1e6 ? count(n) : inWords(n));
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const threeDigits = (n) => String(Number(n.toPrecision(3)));

function bytes(n) {
  const units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
  for (; n >= 999.5 && units.length > 1; n /= 1000) units.shift();
  return `${threeDigits(n)} ${units[0]}`;
}

function duration(milliseconds) {
  if (milliseconds < 1000) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (milliseconds < 59950) return `${threeDigits(milliseconds / 1000)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const both = (n, large, small) => `${Math.floor(n / 60)} ${large}${n % 60 ? ` ${n % 60} ${small}` : ""}`;
  return seconds < 3600 ? both(seconds, "min", "s") : both(Math.floor(seconds / 60), "h", "min");
}

/** Rounds down, so that 100% means all. */
function percent(fraction) {
  if (fraction > 0 && fraction < 0.001) return "<0.1%";
  const tenths = Math.floor(fraction * 1000 + 1e-6) || 0;
  return tenths > 0 && tenths < 100 ? `${(tenths / 10).toFixed(1)}%` : `${Math.floor(tenths / 10)}%`;
}

const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const taskName = (task) =>
  `${task.type === "map" ? "Map" : "Reducer"} ${task.number}${task.count > 1 ? ` and ${task.count - 1} more` : ""}`;

/** How long a task has taken, in a job that has lasted until `end`. */
const taskTime = (task, end) => Math.max(0, (task.finished ?? end) - task.started);

function describeTask(task, end) {
  return [
    `${taskName(task)} · ${duration(taskTime(task, end))}${task.finished ? "" : ", not finished"}`,
    `In: ${plural(task.input_records, "record")}, ${bytes(task.input_bytes)}`,
    `Out: ${plural(task.output_records, "record")}`,
    task.input,
  ].join("\n").trim();
}

const largest = (items, measure) => items.reduce((a, b) => (measure(b) > measure(a) ? b : a));
const total = (items, measure) => items.reduce((sum, item) => sum + measure(item), 0);
const taskCount = (tasks) => total(tasks, (task) => task.count);


// The page of one job.

const TASK_COUNTERS = "org.apache.hadoop.mapreduce.TaskCounter";
const OUTPUT_COUNTERS = "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter";

function jobHeader({ id, name, state, runner, started, tracking_url: url }) {
  const link = /^https?:\/\//.test(url) &&
    withProperties(h("a", "ResourceManager ↗"), { href: url, target: "_blank", rel: "noreferrer" });
  return h("header",
    h(".row", h("h1", name || id), badge(state)),
    h(".row.soft", h("code", id), h("span", runner === "yarn" ? "On YARN" : "Local"),
      h("span", moment(started)), link));
}

function skewCallout(skew) {
  const [finding, advice] = skew.split("\n");
  return skew && h(`section.card.callout.${skew.startsWith("Skew") ? "hot" : "note"}`,
    h("h2", finding), h("p", advice));
}

/** The number of the reducer that the skew summary blames, or null. Any quoted key comes before. */
function busyReducer(skew) {
  const found = /reducer (\d+) of \d+ took [^"]*$/.exec(skew);
  return found && Number(found[1]);
}

function failureCallouts(failures, state) {
  const callout = (...content) => h("section.card.callout.FAILED", content);
  return [
    state === "DIED" && callout(h("h2", "The job's process ended without recording a result"),
      h("p", "It was killed or crashed, or its machine went down. This is its last known state.")),
    ...failures.map(({ attempt, cause }) =>
      callout(h("h2", attempt ? `${attempt} failed` : "Why the job stopped"),
        h("pre", cause.replace(`${attempt} failed: `, "")))),
  ];
}

function counter(job, name, group = TASK_COUNTERS) {
  return job.counters.find((each) => each.group === group && each.name === name)?.value;
}

/** Totals come from the counters once there are any, and until then from the tasks. */
function overview(job, end) {
  const tasks = (type) => job.tasks.filter((task) => task.type === type);
  const [maps, reducers] = [tasks("map"), tasks("reduce")];
  const sum = (own, field) => (own.length ? total(own, (task) => task[field]) : null);
  const figure = (label, value, show, note) =>
    h("div", hint(label), h("b", value === null ? "–" : show(value)), hint(note));
  const size = (own, text) => own.length > 0 && `${bytes(sum(own, "input_bytes"))} ${text}`;
  const phase = (label, tone, fraction, own, planned) => {
    const done = own.length ? `${count(taskCount(own.filter((task) => task.finished)))} of ` : "";
    return h("div",
      h(".row.spread", h("span", label, " ", hint(done, plural(planned, "task"))),
        h("span.number", `${Math.floor(fraction * 100 + 1e-9)}%`)),
      withProperties(bar(fraction, tone), { role: "progressbar", ariaLabel: label, ariaValueNow: fraction * 100 }));
  };
  const written = counter(job, "MAP_OUTPUT_RECORDS") ?? sum(maps, "output_records");
  const output = counter(job, "REDUCE_OUTPUT_RECORDS") ?? sum(reducers, "output_records");
  const outputBytes = counter(job, "BYTES_WRITTEN", OUTPUT_COUNTERS);
  return h("section.card",
    h(".figures",
      figure("Time", end - job.started, duration, job.state === "RUNNING" ? "so far" : "start to end"),
      figure("Input records", counter(job, "MAP_INPUT_RECORDS") ?? sum(maps, "input_records"), compact,
        size(maps, "read")),
      figure("Map output records", written, compact, size(reducers, "shuffled")),
      figure("Output records", job.reducers ? output : written, compact,
        outputBytes > 0 && `${bytes(outputBytes)} written`)),
    h(".phases", phase("Map", "map", job.map_progress, maps, job.maps),
      job.reducers > 0 && phase("Reduce", "reduce", job.reduce_progress, reducers, job.reducers)));
}

function countersCard(counters) {
  const groups = new Map();
  for (const { group, heading, label, digits } of counters) {
    if (!groups.has(group)) groups.set(group, h("section", h("h3", heading)));
    groups.get(group).append(h(".entry", h("span", label), h("span.number", count(BigInt(digits)))));
  }
  return groups.size > 0 && card("Counters", null, h(".groups", [...groups.values()]));
}

function settingsCard(settings) {
  const rows = Object.entries(settings).map(([name, value]) =>
    h(".entry", h("dt.soft", h("code", name)), h("dd", h("code", value))));
  return rows.length > 0 && card("Settings", hint("where they differ from the defaults"), h("dl.settings", rows));
}

function logCard(log, runner, id) {
  if (runner === "yarn") {
    return card("Log", hint("is kept by the cluster"),
      h("pre", `tusk logs -applicationId ${id.replace("job_", "application_")}`));
  }
  if (!log) return null;
  const text = h("pre.log", log);
  // It follows the end, unless the reader has scrolled away from there.
  const old = document.querySelector(".log");
  const top = old && old.scrollTop + old.clientHeight < old.scrollHeight - 4 ? old.scrollTop : null;
  queueMicrotask(() => (text.scrollTop = top ?? text.scrollHeight));
  return card("Log", hint("the end of what the tasks printed"), text);
}

/** `now` gives the time up to which a running job is drawn. */
function jobView(now) {
  const [header, skew, failures, failureLog, figures, timeline, reducers, keys, counters, settings, log] = [
    jobHeader, skewCallout, failureCallouts, logCard, overview, timelineCard, reducersCard, keysCard,
    countersCard, settingsCard, logCard,
  ].map(slot);
  const element = h(".slot", header, skew, failures, failureLog, figures, timeline,
    h(".pair", reducers, keys), counters, settings, log);

  element.update = (job) => {
    const { id, name, state, runner, started, tracking_url, tasks } = job;
    const end = job.finished ?? now(job);
    const reduceTasks = tasks.filter((task) => task.type === "reduce").sort((a, b) => a.number - b.number);
    document.title = `${name || id} · Tusk`;
    header.update({ id, name, state, runner, started, tracking_url });
    skew.update(job.skew);
    failures.update(job.failures, state);
    figures.update(job, end);
    timeline.update(tasks, started, end, state === "RUNNING", busyReducer(job.skew));
    reducers.update(reduceTasks, reduceTasks.every((task) => task.finished) ? 0 : end);
    keys.update(job.heavy_keys, counter(job, "MAP_OUTPUT_RECORDS"), job.skew.startsWith("Skew: key"));
    counters.update(job.counters);
    settings.update(job.settings);
    const [used, unused] = job.failures.length ? [failureLog, log] : [log, failureLog];
    unused.update("");
    used.update(job.log, runner, id);
  };
  return element;
}


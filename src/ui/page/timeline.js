// When each task ran. Tasks share a lane if they did not overlap, so the height shows parallelism.

const AXIS_HEIGHT = 22;

function assignLanes(tasks, end) {
  const lanes = [];
  const freeAt = [];
  for (const task of [...tasks].sort((a, b) => a.started - b.started)) {
    let lane = freeAt.findIndex((time) => time <= task.started);
    if (lane < 0) lane = lanes.push([]) - 1;
    lanes[lane].push(task);
    freeAt[lane] = task.started + taskTime(task, end);
  }
  return lanes;
}

/** The least round number of milliseconds that is at least `least`. */
function tickStep(least) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
  for (const unit of [1000, 60000]) steps.push(...[1, 2, 5, 10, 15, 30].map((n) => n * unit));
  return steps.find((step) => step >= least) ?? Math.ceil(least / 3600000) * 3600000;
}

function drawAxis(pen, width, height, span, colour) {
  const step = tickStep((span * 84) / width);
  for (let time = 0; time <= span; time += step) {
    const x = Math.min(Math.round((time / span) * width), width - 1);
    pen.fillStyle = colour("line");
    pen.fillRect(x, 0, 1, height + 4);
    const label = time ? duration(time) : "0";
    const room = pen.measureText(label).width;
    pen.fillStyle = colour("soft");
    pen.fillText(label, Math.max(0, Math.min(x - room / 2, width - room)), height + 18);
  }
}

function timelineChart(tasks, start, end, running, busy) {
  const lanes = assignLanes(tasks, end);
  const pitch = Math.min(28, 280 / lanes.length);
  const height = Math.ceil(lanes.length * pitch);
  // A cluster's clocks may differ from this machine's, so tasks may lie outside their job.
  const first = tasks.reduce((time, task) => Math.min(time, task.started), start);
  const span = tasks.reduce((time, task) => Math.max(time, task.finished ?? 0), end) - first || 1;

  const tone = (task) => {
    if (!task.finished && !running) return "bad";
    return task.type === "reduce" && task.number === busy ? "hot" : task.type;
  };

  return chart(`Timeline of ${plural(taskCount(tasks), "task")}`, height + AXIS_HEIGHT, (pen, width, colour) => {
    drawAxis(pen, width, height, span, colour);
    const left = (task) => Math.min(((task.started - first) / span) * width, width - 2);
    const length = (task) => Math.max((taskTime(task, end) / span) * width, 2);
    const thickness = pitch > 3 ? pitch * 0.8 : Math.max(pitch, 1);
    lanes.forEach((lane, row) => {
      for (const task of lane) {
        const box = [left(task), row * pitch, length(task) - (length(task) > 4 ? 1.5 : 0), thickness];
        pen.fillStyle = colour(tone(task));
        pen.globalAlpha = task.finished ? 1 : 0.55;
        if (pitch < 10 || box[2] < 6) {
          pen.fillRect(...box);
          continue;
        }
        pen.beginPath();
        pen.roundRect(...box, 3);
        pen.fill();
        const label = [taskName(task), `${task.number}`].find((text) => pen.measureText(text).width + 12 < box[2]);
        pen.fillStyle = colour(task.finished ? "card" : "ink");
        pen.globalAlpha = 1;
        if (label && pitch > 17) pen.fillText(label, box[0] + 6, box[1] + thickness / 2 + 4);
      }
    });
    return (x, y) => {
      const task = lanes[Math.floor(y / pitch)]?.findLast((each) => left(each) <= x);
      return task && x <= left(task) + length(task) + 2 ? describeTask(task, end) : "";
    };
  });
}

/** `busy` is the number of a reducer to highlight. */
function timelineCard(tasks, start, end, running, busy) {
  if (!tasks.length) return null;
  const legend = h(".row.small.soft");
  for (const type of ["map", "reduce"]) {
    const own = tasks.filter((task) => task.type === type);
    if (!own.length) continue;
    const slowest = largest(own, (task) => taskTime(task, end));
    const longest = slowest.count === 1 ? `, longest ${duration(taskTime(slowest, end))}` : "";
    legend.append(h(`span.dot.${type}`, `${plural(taskCount(own), type === "map" ? "map" : "reducer")}${longest}`));
  }
  if (!running && tasks.some((task) => !task.finished)) legend.append(h("span.dot.FAILED", "Did not finish"));
  return card("Timeline", legend, timelineChart(tasks, start, end, running, busy));
}


const element = (id) => document.getElementById(id);
const canvas = element("overlay");

async function call(method, path, query = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method });
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  return response;
}

let frames, index, lane;
let grip = null; // During a drag: the lane at its start, and the spots from and to.

// Actions run one after another, so that a quick hand never saves a pose under another frame.
let queue = Promise.resolve();
function enqueue(action) {
  queue = queue.then(action).catch((error) => {
    element("state").textContent = `Not saved: ${error.message}`;
    element("state").className = "failed";
  });
}

async function draw(query) {
  const overlay = await (await call("GET", "overlay", query)).json();
  lane = overlay.lane;
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.lineWidth = 5;
  for (const { colour, spots } of overlay.strokes) {
    context.strokeStyle = `rgb(${colour.join(" ")})`;
    context.beginPath();
    for (const [x, y] of spots) context.lineTo(x * canvas.width, y * canvas.height);
    context.stroke();
  }
  element("pose").textContent =
    `d ${(100 * lane.d).toFixed(1)} cm, phi ${((180 / Math.PI) * lane.phi).toFixed(1)}°`;
}

function describe() {
  const done = frames.filter((frame) => frame.label).length;
  element("name").textContent = frames[index].name;
  element("state").textContent = frames[index].label ? "Saved" : "The network's guess";
  element("state").className = "";
  element("count").textContent = `Frame ${index + 1} of ${frames.length}; ${done} labelled`;
}

async function show(wanted) {
  index = Math.min(Math.max(wanted, 0), frames.length - 1);
  element("photograph").src = `images/${index}`;
  await draw(frames[index].label ?? frames[index].guess);
  describe();
}

async function save() {
  await call("PUT", `labels/${index}`, { d: lane.d, phi: lane.phi });
  frames[index].label = lane;
  describe();
}

const actions = {
  previous: () => show(index - 1),
  next: () => show(index + 1),
  async accept() {
    await save();
    await show(index + 1);
  },
  async forget() {
    await call("DELETE", `labels/${index}`);
    delete frames[index].label;
    await show(index);
  },
};
for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", () => enqueue(action));
}

// The robot is further left, or turned further left, when the lane lies further right.
const nudge = (steps) => async (factor) => {
  const moved = { ...lane };
  for (const [name, step] of Object.entries(steps)) moved[name] += factor * step;
  await draw(moved);
  await save();
};
const degree = Math.PI / 180;
const keys = {
  arrowleft: nudge({ d: -0.002 }),
  arrowright: nudge({ d: 0.002 }),
  a: nudge({ phi: -0.5 * degree }),
  d: nudge({ phi: 0.5 * degree }),
  arrowup: nudge({ bend: 2 * degree, next_bend: 2 * degree }),
  arrowdown: nudge({ bend: -2 * degree, next_bend: -2 * degree }),
  enter: actions.accept,
  n: actions.next,
  p: actions.previous,
  delete: actions.forget,
  backspace: actions.forget,
};
document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || grip || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  enqueue(() => action(event.shiftKey ? 5 : 1));
});

function spotOf(event) {
  const box = canvas.getBoundingClientRect();
  const share = (offset, size) => Math.min(Math.max(offset / size, 0), 1);
  return [share(event.clientX - box.left, box.width), share(event.clientY - box.top, box.height)];
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  const held = (grip = { from: spotOf(event) });
  enqueue(() => (held.lane = lane));
});
canvas.addEventListener("pointermove", (event) => {
  if (!grip) return;
  const held = grip;
  const to = (held.to = spotOf(event));
  const [from_x, from_y, to_x, to_y] = [...held.from, ...to];
  // A move that a later one has overtaken is dropped.
  enqueue(() => held.to === to && draw({ ...held.lane, from_x, from_y, to_x, to_y }));
});
canvas.addEventListener("lostpointercapture", () => {
  if (grip?.to) enqueue(save);
  grip = null;
});

enqueue(async () => {
  frames = await (await call("GET", "frames")).json();
  await show(frames.findIndex((frame) => !frame.label));
});

// The explored map. The server has laid it out on a lattice, and this gives that a size.

import { classes, html, svg } from "./dom.js";

const STEP = [66, 36]; // between two points of the lattice
const ROOM = [108, 46];
const MARGIN = 14;
const FONT = 14; // in the drawing's units, of which so many make 1em on the page
const LETTERS = 12;
const DOOR = 9; // its radius
const DOORS = [38, -38, 19, -19]; // along the foot of a room and then its head, clear of the corridors

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const place = (point) => point.map((count, axis) => count * STEP[axis] + ROOM[axis] / 2 + MARGIN);
const line = (kind) => (points) => svg("polyline", { class: kind, points: points.map(place).join(" ") });

/** At most two lines, broken between words if it can be. */
function linesOf(name) {
  const letters = [...name];
  if (letters.length <= LETTERS) return [name];
  const space = letters.lastIndexOf(" ", LETTERS);
  const rest = letters.slice(space > 0 ? space + 1 : LETTERS);
  const second = rest.length > LETTERS ? [...rest.slice(0, LETTERS - 1), "…"] : rest;
  return [letters.slice(0, space > 0 ? space : LETTERS).join(""), second.join("")];
}

/** An exit that has not been taken. Nobody knows which way it leads, so it points nowhere. */
function door([x, y], number) {
  const side = number < DOORS.length ? 1 : -1;
  const [cx, cy] = [x + DOORS[number % DOORS.length], y + side * (ROOM[1] / 2 + 3)];
  return svg(
    "g",
    { class: "door" },
    svg("circle", { cx, cy, r: DOOR }),
    svg("text", { x: cx, y: cy, dy: "0.35em" }, "?"),
  );
}

function room({ name, at, here, untaken }) {
  const [x, y] = place(at);
  const [width, height] = ROOM;
  const lines = linesOf(name);
  return svg(
    "g",
    { class: classes({ room: true, here }) },
    svg("title", {}, name),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 8 }),
    lines.map((text, at) => svg("text", { x, y: y + (at - (lines.length - 1) / 2) * (FONT + 2), dy: "0.35em" }, text)),
    Array.from({ length: Math.min(untaken, 2 * DOORS.length) }, (_, number) => door([x, y], number)),
  );
}

export function drawing(map) {
  const points = [...map.rooms.map((one) => one.at), ...map.corridors.flat()];
  const [width, height] = [0, 1].map(
    (axis) => Math.max(...points.map((point) => point[axis])) * STEP[axis] + ROOM[axis] + 2 * MARGIN,
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width: `${width / FONT}em`,
      height: `${height / FONT}em`,
      "aria-hidden": true,
    },
    map.jumps.map(line("jump")),
    map.corridors.map(line("corridor")),
    map.rooms.map(room),
  );
}

/** The same map, for a screen reader. */
export function inWords(map) {
  return map.rooms.map(({ name, here, untaken }, number) => {
    const ways = map.ways.filter((way) => way.includes(number));
    const beyond = ways.map(([one, other]) => map.rooms[one === number ? other : one].name);
    return html(
      "li",
      {},
      name,
      here && ", where you are",
      beyond.length > 0 && `: leads to ${beyond.join(", ")}`,
      untaken > 0 && `; ${counted(untaken, "exit")} not taken`,
    );
  });
}

/** What the marks mean, and how many rooms are out of sight each way, so that a part never passes for the whole. */
export function legend(frame) {
  const outer = frame.getBoundingClientRect();
  const rooms = [...frame.querySelectorAll(".room rect")].map((one) => one.getBoundingClientRect());
  const sides = [
    ["←", (box) => box.left < outer.left],
    ["↑", (box) => box.top < outer.top],
    ["↓", (box) => box.bottom > outer.bottom],
    ["→", (box) => box.right > outer.right],
  ];
  const beyond = sides.map(([arrow, isBeyond]) => [arrow, rooms.filter(isBeyond).length]);
  return [
    frame.querySelector(".door") && html("span", {}, html("b", {}, "?"), " exit not taken"),
    ...beyond.map(([arrow, count]) => count > 0 && html("b", {}, `${arrow} ${counted(count, "room")}`)),
  ];
}

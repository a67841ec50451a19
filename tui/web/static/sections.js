// Each section of the page, from the state and the name of the hero that this player has chosen.

import { heroCard, monsterCard } from "./cards.js";
import { classes, find, html, show, unseen } from "./dom.js";
import { drawing, inWords } from "./map.js";

function section(id, isShown) {
  find(id).hidden = !isShown;
}

function headline(state, mine) {
  if (!state.round) return state.room ? ["The party is in", state.room, ""] : ["", "The maze awaits", ""];
  const round = `Round ${state.round}`;
  const next = state.next && state.next === mine ? "You are next" : state.next ? `Next: ${state.next}` : "";
  if (!state.turn) return ["", round, ""];
  return [round, state.turn === mine ? `Your turn, ${mine}!` : `${state.turn}’s turn`, next];
}

function showNow(state, mine) {
  const [above, title, below] = headline(state, mine);
  const side = state.places.find((place) => place.acting)?.side;
  const isUp = Boolean(mine) && state.turn === mine;
  section("#now", true);
  find("#now").className = classes({ [side]: side, up: isUp, soon: mine && !isUp && state.next === mine });
  show(find("#now-above"), above);
  show(find("#now-title"), title);
  show(find("#now-below"), below);
  show(find("#campaign"), state.name);
  document.title = isUp ? `Your turn! · ${state.name}` : state.name;
}

/** It starts from whoever is acting, so that what is about to happen always shows. */
function showOrder({ places }) {
  const first = Math.max(
    0,
    places.findIndex((place) => place.acting),
  );
  const items = places.map(({ name, side, acting, next, dead }, at) =>
    html(
      "li",
      { class: classes({ [side]: true, acting, dead, "round-begins": at === 0 && first > 0 }), "aria-current": acting },
      at === 0 && first > 0 && unseen("next round: "),
      name,
      dead ? unseen(", dead") : next && unseen(", next"),
    ),
  );
  section("#order", places.length);
  show(find("#order ol"), items.slice(first), items.slice(0, first));
}

function showParty(state, mine) {
  const own = state.party.filter((hero) => hero.name === mine);
  const others = state.party.filter((hero) => hero.name !== mine);
  section("#mine", own.length);
  show(
    find("#mine .cards"),
    own.map((hero) => heroCard(hero, state, true)),
  );
  section("#party", others.length || state.purse.length);
  section("#hint", others.length && !own.length);
  show(
    find("#party .cards"),
    others.map((hero) => heroCard(hero, state, false)),
  );
  find("#party .cards").classList.toggle("many", state.party.length > 3);
  section("#purse", state.purse.length);
  show(find("#purse"), html("b", {}, "Purse "), state.purse.map((thing) => thing.name).join(", "));
}

function showMonsters(state) {
  const rows = state.monster_rows;
  const livingFirst = [...rows.filter((row) => !row.dead), ...rows.filter((row) => row.dead)];
  section("#monsters", rows.length);
  find("#monsters .cards").classList.toggle("many", rows.length > 5);
  show(
    find("#monsters .cards"),
    livingFirst.map((row) => monsterCard(row, state)),
  );
}

function showRoom(state) {
  section("#room", state.read_aloud);
  show(find("#room-title"), state.round && state.room ? state.room : "The room");
  show(
    find("#room .panel"),
    state.read_aloud.split(/\n\s*\n/).map((text) => html("p", {}, text)),
  );
}

function showMap({ map }) {
  section("#map", map);
  show(find("#map .panel"), map && drawing(map));
  show(find("#map ul"), map && inWords(map));
}

function showNews(state) {
  const roomText = state.read_aloud.replace(/\s+/g, " ").trim(); // which has a section of its own
  const scenes = state.news
    .map((scene) => scene.filter(({ text }) => text.replace(/\s+/g, " ").trim() !== roomText))
    .filter((scene) => scene.length);
  const sighting = ({ kind, text }) => html("p", { "data-kind": kind }, text);
  section("#news", scenes.length);
  section("#latest", state.round && scenes.length); // on a phone, the rest is a long way down
  show(find("#latest"), scenes[0]?.map(({ text }) => text).join(" · "));
  show(
    find("#news ol"),
    scenes.map((scene) => html("li", {}, scene.map(sighting))),
  );
}

const centredFor = new Map();

/** Nobody scrolls a television. But it is done once for each `occasion`, so that a player can look elsewhere. */
function centreOn(element, frameSelector, occasion) {
  if (centredFor.get(frameSelector) === occasion) return;
  centredFor.set(frameSelector, occasion);
  const frame = element?.closest(frameSelector);
  if (!frame) return;
  const [inner, outer] = [element, frame].map((one) => one.getBoundingClientRect());
  frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

export function showState(state, mine) {
  document.body.classList.toggle("fighting", Boolean(state.round));
  for (const part of [showNow, showOrder, showParty, showMonsters, showRoom, showNews, showMap]) part(state, mine);
  for (const column of document.querySelectorAll(".column")) {
    column.hidden = [...column.children].every((one) => one.hidden);
  }
  centreOn(find(mine ? "#monsters .acting" : ".column .acting"), ".column", state.turn);
  centreOn(find("#order .acting"), "ol", state.turn);
  centreOn(find("#map .here"), ".panel", JSON.stringify([state.map, !state.round]));
}

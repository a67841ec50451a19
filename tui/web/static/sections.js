// Each section of the page, from the state and the name of the hero that this player has chosen.

import { heroCard, monsterCard } from "./cards.js";
import { classes, find, html, show, showEach, unseen, whenChanged } from "./dom.js";
import { drawing, inWords } from "./map.js";

const LONG_TEXT = 450; // letters, beyond which a television needs smaller ones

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
const showOrder = whenChanged((places) => {
  const first = Math.max(
    0,
    places.findIndex((place) => place.acting),
  );
  const items = places.map(({ name, side, acting, next, dead }, at) =>
    html(
      "li",
      {
        class: classes({ [side]: true, acting, next, dead, "round-begins": at === 0 && first > 0 }),
        "aria-current": acting,
      },
      at === 0 && first > 0 && unseen("next round: "),
      name,
      dead ? unseen(", dead") : next && unseen(", next"),
    ),
  );
  section("#order", places.length);
  show(find("#order ol"), items.slice(first), items.slice(0, first));
});

const showParty = whenChanged((party, purse, turns, mine) => {
  const own = party.filter((hero) => hero.name === mine);
  const others = party.filter((hero) => hero.name !== mine);
  section("#mine", own.length);
  show(
    find("#mine .cards"),
    own.map((hero) => heroCard(hero, turns, true)),
  );
  section("#party", others.length || purse.length);
  section("#hint", others.length && !own.length);
  show(
    find("#party .cards"),
    others.map((hero) => heroCard(hero, turns, false)),
  );
  find("#party .cards").classList.toggle("many", party.length > 3);
  section("#purse", purse.length);
  show(find("#purse"), html("b", {}, "Purse "), purse.map((thing) => thing.name).join(", "));
});

const showMonsters = whenChanged((rows, turns) => {
  const livingFirst = [...rows.filter((row) => !row.dead), ...rows.filter((row) => row.dead)];
  section("#monsters", rows.length);
  find("#monsters .cards").classList.toggle("many", rows.length > 5);
  show(
    find("#monsters .cards"),
    livingFirst.map((row) => monsterCard(row, turns)),
  );
});

const showRoom = whenChanged((title, readAloud) => {
  section("#room", readAloud);
  find("#room").classList.toggle("long", readAloud.length > LONG_TEXT);
  show(find("#room-title"), title);
  show(
    find("#room .panel"),
    readAloud.split(/\n\s*\n/).map((text) => html("p", {}, text)),
  );
});

const showMap = whenChanged((map) => {
  section("#map", map);
  show(find("#map .panel"), map && drawing(map));
  show(find("#map ul"), map && inWords(map));
});

/** On a phone, the rest of the news is a long way down. What the Maze Controller has shared is never cut short. */
function showLatest(scene, isFighting) {
  const sightings = scene.filter(({ kind }) => kind !== "room"); // the banner names it
  const isShared = sightings.some(({ kind }) => kind === "shared");
  section("#latest", isFighting || sightings.length);
  find("#latest").classList.toggle("whole", isShared);
  show(find("#latest"), sightings.map(({ text }) => text).join(isShared ? "\n" : " · "));
}

const showNews = whenChanged((news, readAloud, isFighting) => {
  const roomText = readAloud.replace(/\s+/g, " ").trim(); // which has a section of its own
  const scenes = news
    .map((scene) => scene.filter(({ text }) => text.replace(/\s+/g, " ").trim() !== roomText))
    .filter((scene) => scene.length);
  const sighting = ({ kind, text }) => html("p", { "data-kind": kind }, text);
  section("#news", scenes.length);
  showEach(find("#news ol"), scenes, (scene) => html("li", {}, scene.map(sighting)));
  showLatest(scenes[0] ?? [], isFighting);
});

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
  const isFighting = Boolean(state.round);
  const turns = { turn: state.turn, next: state.next };
  document.body.classList.toggle("fighting", isFighting);
  showNow(state, mine);
  showOrder(state.places);
  showParty(state.party, state.purse, turns, mine);
  showMonsters(state.monster_rows, turns);
  showRoom((isFighting && state.room) || "The room", state.read_aloud);
  showNews(state.news, state.read_aloud, isFighting);
  showMap(state.map);
  for (const column of document.querySelectorAll(".column")) {
    column.hidden = [...column.children].every((one) => one.hidden);
  }
  centreOn(find(mine ? "#monsters .acting" : ".column .acting"), ".column", state.turn);
  centreOn(find("#order .acting"), "ol", state.turn);
  centreOn(find("#map .here"), ".panel", JSON.stringify([state.map, isFighting]));
}

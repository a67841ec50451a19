// Each section of the page, from the state and the key of the hero that this player has chosen.

import { heroCard, monsterCard } from "./cards.js";
import { classes, find, findAll, html, show, showEach, unseen, whenChanged } from "./dom.js";
import { bringIntoSight, fit } from "./fit.js";
import { drawing, inWords, legend } from "./map.js";
import { fallOf, isNext, isUp } from "./turn.js";

function section(id, isShown) {
  find(id).hidden = !isShown;
}

function headline(state, mine) {
  if (!state.round) return state.room ? ["The party is in", state.room, ""] : ["", "The maze awaits", ""];
  const round = `Round ${state.round}`;
  const next = isNext(state, mine) ? "You are next" : state.next ? `Next: ${state.next}` : "";
  if (!state.turn) return ["", round, ""];
  if (fallOf(state)) return [round, `${state.turn} is ${fallOf(state)}`, next];
  return [round, isUp(state, mine) ? `Your turn, ${state.turn}!` : `${state.turn}’s turn`, next];
}

function showNow(state, mine) {
  const [above, title, below] = headline(state, mine);
  const side = state.places.find((place) => place.acting)?.side;
  section("#now", true);
  find("#now").className = classes({ [side]: side, up: isUp(state, mine), soon: isNext(state, mine) });
  show(find("#now-above"), above);
  show(find("#now-title"), title);
  show(find("#now-below"), below);
  show(find("#campaign"), state.name);
  document.title = isUp(state, mine) ? `Your turn! · ${state.name}` : state.name;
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
  const own = party.filter((hero) => hero.key === mine);
  const others = party.filter((hero) => hero.key !== mine);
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
  section("#purse", purse.length);
  show(find("#purse"), html("b", {}, "Purse "), purse.map((thing) => thing.name).join(", "));
});

const showMonsters = whenChanged((rows, turns) => {
  const livingFirst = [...rows.filter((row) => !row.dead), ...rows.filter((row) => row.dead)];
  section("#monsters", rows.length);
  show(
    find("#monsters .cards"),
    livingFirst.map((row) => monsterCard(row, turns)),
  );
});

const showRoom = whenChanged((title, readAloud) => {
  show(find("#room-title"), title);
  show(
    find("#room .frame"),
    readAloud.split(/\n\s*\n/).map((text) => html("p", {}, text)),
  );
});

const showMap = whenChanged((map) => {
  section("#map", map);
  show(find("#map .panel"), map && drawing(map));
  show(find("#map ul"), map && inWords(map));
});

const showLegend = () => show(find("#legend"), legend(find("#map .panel")));
find("#map .panel").addEventListener("scroll", showLegend);

const flat = (text) => text.replace(/\s+/g, " ").trim();

/** The last thing that happened, whole. What the Maze Controller has shared, or read again, stands in a frame. */
const showLatest = whenChanged((scene, readAloud, isFighting) => {
  const isRoomText = ({ text }) => flat(text) === flat(readAloud);
  const isArrival = scene.some(({ kind }) => kind === "room"); // the banner names the room, and its text has a section
  const told = scene.filter((seen) => !(isArrival && (seen.kind === "room" || isRoomText(seen))));
  const isShared = told.some(({ kind }) => kind === "shared");
  const texts = told.map((seen) => (isRoomText(seen) ? readAloud : seen.text));
  section("#latest", isFighting || told.length);
  section("#room", readAloud && !told.some(isRoomText));
  find("#latest").classList.toggle("whole", isShared);
  find("#news").classList.toggle("echoes", told.length > 0 && !told.every(isRoomText));
  show(find("#latest p"), texts.join(isShared ? "\n" : " · "));
  if (scene.some(({ kind }) => kind === "shared")) window.scrollTo(0, 0);
});

const showNews = whenChanged((news, readAloud) => {
  const scenes = news
    .map((scene) => scene.filter(({ text }) => flat(text) !== flat(readAloud)))
    .filter((scene) => scene.length);
  const sighting = ({ kind, text }) => html("p", { "data-kind": kind }, text);
  section("#news", scenes.length);
  showEach(find("#news ol"), scenes, (scene) => html("li", {}, scene.map(sighting)));
});

export function showState(state, mine) {
  const isFighting = Boolean(state.round);
  const turns = { turn: state.turn_key, next: state.next_key };
  document.body.classList.toggle("fighting", isFighting);
  showNow(state, mine);
  showOrder(state.places);
  showParty(state.party, state.purse, turns, mine);
  showMonsters(state.monster_rows, turns);
  showRoom((isFighting && state.room) || "The room", state.read_aloud);
  showLatest(state.news[0] ?? [], state.read_aloud, isFighting);
  showNews(state.news, state.read_aloud);
  showMap(state.map);
  for (const column of findAll(".column")) column.hidden = [...column.children].every((one) => one.hidden);
  showLegend(); // it takes room, so it comes before the fitting as well as after
  fit();
  for (const frame of findAll(":is(#order, #party, #monsters) .frame")) bringIntoSight(frame, ".acting", turns.turn);
  for (const frame of findAll("#texts .frame")) bringIntoSight(frame, null, frame.textContent);
  bringIntoSight(find("#map .frame"), ".here", JSON.stringify([state.map, isFighting, window.innerWidth]));
  showLegend();
}

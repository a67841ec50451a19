// A hero, a hero's whole sheet, and a row of monsters.

import { classes, html, unseen } from "./dom.js";

const names = (things) => things.map((one) => one.name);

function turnBadge(key, turns, hasFallen) {
  if (hasFallen) return null;
  if (key === turns.turn) return html("span", { class: "badge now" }, "acting");
  return key === turns.next && html("span", { class: "badge" }, "next");
}

function chips(words, kind) {
  return words.map((word) => html("li", { class: `chip ${kind}` }, word));
}

function marks(...lists) {
  return lists.flat().length > 0 && html("ul", { class: "chips" }, ...lists);
}

function gauge(label, value, most, tone) {
  return html(
    "p",
    { class: `gauge ${tone}` },
    html("progress", { value, max: most, "aria-hidden": true }),
    html("span", { "aria-hidden": true }, html("b", {}, `${value}`), `/${most} ${label}`),
    unseen(`${value} of ${most} ${label === "HP" ? "hit points" : "spell points"}`),
  );
}

function sheet(hero) {
  const rows = [
    ["Weapons", hero.weapons],
    ["Wears", hero.worn],
    ["Traits", hero.traits],
    ["Spells", hero.spells],
    ["Items", hero.items],
    ["Experience", hero.xp ? [{ name: hero.xp.toLocaleString() }] : []],
  ];
  const thing = ({ name, detail }) => html("dd", {}, name, detail && html("small", {}, ` ${detail}`));
  const filled = rows.filter(([, things]) => things.length);
  return html(
    "dl",
    {},
    filled.map(([title, things]) =>
      html("div", { class: title.toLowerCase() }, html("dt", {}, title), things.map(thing)),
    ),
  );
}

export function heroCard(hero, turns, mine) {
  const share = hero.hp / hero.max_hp;
  const fallen = hero.dead ? ["dead"] : hero.down ? ["down"] : [];
  return html(
    "li",
    { class: classes({ card: true, hero: true, acting: hero.key === turns.turn, dead: hero.dead }) },
    html(
      "div",
      { class: "who" },
      html("h3", {}, html("button", { type: "button", "data-hero": hero.key, "aria-pressed": mine }, hero.name)),
      html("span", { class: "calling" }, hero.calling),
      turnBadge(hero.key, turns, fallen.length),
    ),
    gauge("HP", hero.hp, hero.max_hp, share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad"),
    hero.max_sp > 0 && gauge("SP", hero.sp, hero.max_sp, "magic"),
    marks(chips(fallen, "bad"), chips(names(hero.conditions), "warn"), chips(names(hero.maims), "plain")),
    mine && sheet(hero),
  );
}

function health(words) {
  const tone = { unhurt: "good", hurt: "warn", "near death": "bad", dead: "plain" }[words.replace(/^\d+ /, "")];
  return html("span", { class: `health ${tone}` }, words);
}

export function monsterCard(row, turns) {
  const { acting } = row;
  const fromACrowd = acting && row.count > 1;
  return html(
    "li",
    { class: classes({ card: true, monster: true, acting, dead: row.dead }) },
    html(
      "div",
      { class: "who" },
      html("h3", {}, row.name),
      row.count === 1 && turnBadge(row.keys[0], turns, row.dead),
      html("span", { class: "healths" }, row.health.map(health)),
      marks(chips(names(row.conditions), "warn")),
    ),
    fromACrowd &&
      html(
        "p",
        { class: "who member" },
        html("b", {}, [acting.name, ...names(acting.conditions)].join(", ")),
        turnBadge(acting.key, turns, acting.dead),
        html("span", { class: "healths" }, health(acting.health)),
      ),
  );
}

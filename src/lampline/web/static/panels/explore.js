// A setter's questions about all the solutions: how many, a random one, the fewest and the most.

import { ask, attempt } from "../api.js";
import { button, byId, html, onClicks, setText } from "../dom.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { plural, sentence } from "../words.js";
import { revealCard, showCard } from "./card.js";

const NO_SOLUTION = { tone: "bad", headline: "No solution" };

const nextSignal = latestOnly();

function show(card) {
  byId("finding").hidden = false;
  showCard("finding", card);
  revealCard("finding");
}

function putAway() {
  nextSignal();
  showCard("finding", { headline: "" });
  byId("finding").hidden = true;
  update({ overlay: null });
}

function explore(question, options, present) {
  update({ overlay: null });
  show({ tone: "busy", headline: "Working…", actions: [button("Stop", putAway)] });
  const signal = nextSignal();
  const work = async () => show(present(await ask(question, about(state.board, options), signal)));
  return attempt(work, (cause) => show({ tone: "doubt", headline: "No answer", lines: [sentence(cause)] }));
}

function counted({ count }) {
  const number = BigInt(count).toLocaleString("en");
  if (count.length <= 15) return { headline: `${number} solution${count === "1" ? "" : "s"}` };
  const digits = html("p", { class: "digits" }, number.replaceAll(",", ",\u200b"));
  return { headline: `A number of ${plural(count.length, "digit")}`, lines: [digits] };
}

function onBoard(headline, solution, remark) {
  if (!solution) return remark ? { tone: "doubt", headline: "No answer", lines: [remark] } : NO_SOLUTION;
  const kind = kindOf(state.board);
  update({ overlay: { board: kind.withGrid(state.board, solution) } });
  const lines = [`It has ${plural(kind.countPieces(solution), kind.piece)}.`, remark];
  return { headline, lines, actions: [button("Put it away", putAway)] };
}

function optimum(goal) {
  const present = ({ solution, limit }) => {
    if (!limit) return onBoard(`The ${goal} ${kindOf(state.board).piece}s`, solution);
    return onBoard("The best found, unproven", solution, sentence(limit));
  };
  return explore("solve", { goal, uniqueness: false }, present);
}

export function setUpExplore() {
  watch(["sheet", "board"], () => {
    byId("finding").hidden = true;
    for (const goal of ["Fewest", "Most"])
      setText(byId(goal.toLowerCase()), `${goal} ${kindOf(state.board).piece}s`);
  });
  onClicks({
    count: () => explore("count", {}, counted),
    random: () =>
      explore("sample", {}, ({ solution, uniform }) => {
        const remark = !uniform && "The board is too large to draw all solutions with equal chance.";
        return onBoard("A random solution", solution, remark);
      }),
    fewest: () => optimum("fewest"),
    most: () => optimum("most"),
  });
}

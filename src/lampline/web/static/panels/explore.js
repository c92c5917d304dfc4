// A setter's questions: how many solutions, a random one, the fewest and the most, numbers for the blocks,
// and edits that make the puzzle harder or easier.
//
// A solution that was asked for is a move like any other, so it is saved, shared and undone.

import { ask, attempt } from "../api.js";
import { button, byId, html, onClicks, setText } from "../dom.js";
import { bare, hasMarks } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { numeral, plural, sentence } from "../words.js";
import { hidesSolution, move } from "../store/actions.js";
import { showCard } from "./card.js";
import { showShare } from "./share.js";
import { fixButton } from "./verdict.js";

const NO_SOLUTION = { tone: "bad", headline: "No solution" };
const PERCENTS_OF_TIME = [1, 4, 15, 100];

const TUNING = { count: 3, percent_of_time: 15 };

const nextSignal = latestOnly();

/** How each solution on show was found: { headline, remark }. */
const origins = new WeakMap();

function show(card) {
  byId("finding").hidden = false;
  showCard("finding", { actions: [button("Back to the verdict", showSolution)], ...card });
}

function showSolution() {
  const { board, sheet } = state;
  nextSignal();
  if (sheet.mode !== "set" || !hasMarks(board) || hidesSolution()) {
    showCard("finding", { headline: "" });
    byId("finding").hidden = true;
    return;
  }
  const { headline = "A solution", remark } = origins.get(board) ?? {};
  const { countPieces, piece } = kindOf(board);
  const lines = [board.doubles && `It has ${plural(countPieces(board), piece)}.`, remark];
  show({
    headline,
    lines,
    actions: [
      button("Download…", () => showShare("shown")),
      button("Put it away", () => move(bare(board))),
    ],
  });
}

function showWorking(known, offer) {
  show({ tone: "busy", headline: "Working…", lines: [known], actions: [offer, button("Stop", showSolution)] });
}

function explore(question, body, present) {
  showWorking();
  const signal = nextSignal();
  const work = async () => present(await ask(question, body, signal));
  return attempt(work, (cause) => show({ tone: "doubt", headline: "No answer", lines: [sentence(cause)] }));
}

function counted({ count }) {
  const number = numeral(BigInt(count));
  if (count.length <= 15) return show({ headline: `${number} solution${count === "1" ? "" : "s"}` });
  const digits = html("p", { class: "digits" }, number.replaceAll(",", ",\u200b"));
  show({ headline: `A number of ${plural(count.length, "digit")}`, lines: [digits] });
}

function onBoard(headline, solution, remark) {
  if (!solution)
    return show(remark ? { tone: "doubt", headline: "No answer", lines: [remark] } : NO_SOLUTION);
  update({ unveiled: true });
  move(kindOf(state.board).withGrid(state.board, solution));
  origins.set(state.board, { headline, remark });
  showSolution();
}

/** What one turn cannot prove is asked again with more time. Meanwhile its solution can be taken. */
function optimum(goal, [percent, ...later] = PERCENTS_OF_TIME) {
  const present = ({ solution, limit, bounds }) => {
    const pieces = `${kindOf(state.board).piece}s`;
    if (!limit) return onBoard(`The ${goal} ${pieces}`, solution);
    const known = bounds && `The ${goal} is between ${bounds.map(numeral).join(" and ")} ${pieces}.`;
    const take = (remark) => onBoard("The best found, unproven", solution, remark);
    if (!later.length) return take(`${sentence(limit)} ${known ?? ""}`.trim());
    optimum(goal, later);
    showWorking(known, solution && button("Take the best so far", () => take(known)));
  };
  return explore("solve", about(state.board, { goal, uniqueness: false, percent_of_time: percent }), present);
}

function fillInNumbers() {
  const kind = kindOf(state.board);
  const body = {
    genre: state.board.kind,
    pattern: kind.toRecord(state.board),
    grade: byId("fill-grade").value,
  };
  return explore("generate", body, (puzzle) => {
    move(kind.fromRecord(puzzle));
    showSolution();
  });
}

function tune(aim) {
  const choice = ({ edits, grade, score }) => fixButton(edits, ` → ${grade} ${score.toFixed(1)}`);
  return explore("tune", about(state.board, { genre: state.sheet.genre, grade: aim, ...TUNING }), (choices) => {
    const { limit } = choices.at(-1);
    const lines = [
      html("div", { class: "row" }, ...choices.map(choice)),
      limit && "There may be better choices, which take longer to find.",
    ];
    show({ tone: "idea", headline: `To make it ${aim}`, lines });
  });
}

export function setUpExplore() {
  watch(["unveiled", "revision"], () => byId("finding").hidden && showSolution());
  watch(["sheet", "board"], () => {
    showSolution();
    byId("optima").hidden = !state.board.doubles;
    for (const goal of ["Fewest", "Most"])
      setText(byId(goal.toLowerCase()), `${goal} ${kindOf(state.board).piece}s`);
  });
  onClicks({
    count: () => explore("count", about(state.board), counted),
    random: () =>
      explore("sample", about(state.board), ({ solution, uniform }) => {
        const remark = !uniform && "The board is too large to draw all solutions with equal chance.";
        onBoard("A random solution", solution, remark);
      }),
    fewest: () => optimum("fewest"),
    most: () => optimum("most"),
    harder: () => tune("harder"),
    easier: () => tune("easier"),
    "fill-numbers": fillInNumbers,
  });
}

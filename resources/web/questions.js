// A page's question: its verdict, feedback and hints come at once, in the reading view and on a slide alike.

const SIGNS = new Map([[true, ["✓ ", "good"]], [false, ["✗ ", "bad"]], [null, ["", "strong"]]]);
const isPicked = (truth) => ["choice", "columns", "points"].includes(truth.kind);
const isDrawn = (truth) => ["box", "line"].includes(truth.kind);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function answerTo(page) {
  const answer = kept(`answer ${page.id}`);
  const blank = { form: page.truth?.form, reply: null, misses: [], hints: 0, done: false };
  return answer && answer.form === blank.form ? { ...blank, ...answer } : blank;
}

// The share of what either the drawn shape or h holds, that both do. A line may have its + on either side.
function overlap([[x1, y1], [x2, y2]], { kind, right, window: [left, bottom, width, height] }) {
  const count = Math.sqrt(right.length);
  const shares = (kind === "line" ? [true, false] : [true]).map((side) => {
    let [both, either] = [0, 0];
    [...right].forEach((bit, place) => {
      const [x, y] = [left + (width * ((place % count) + 0.5)) / count, bottom + (height * (Math.floor(place / count) + 0.5)) / count];
      const inside = kind === "box" ? (x - x1) * (x - x2) <= 0 && (y - y1) * (y - y2) <= 0 : (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1) === side;
      both += inside && bit === "1";
      either += inside || bit === "1";
    });
    return both / Math.max(either, 1);
  });
  return Math.max(...shares);
}

// Whether it is right, which is null where nothing is; the reply in words; and a test for each feedback's condition.
function judged(reply, truth, form) {
  if (reply === null) return { right: null, text: "", means: () => false };
  if (truth.kind === "number") {
    const [number, text] = numberTyped(reply, truth);
    return { right: truth.right && within(truth.right, number), text, means: (when) => within(when, number) };
  }
  if (isPicked(truth)) {
    const names = reply.map((place) => form.querySelector(`[data-place="${place}"]`).textContent);
    const right = truth.right && same(reply, [...truth.right].sort((a, b) => a - b));
    return { right, text: truth.kind === "choice" ? "" : names.join(", "), means: (when) => same(when, reply) };
  }
  if (isDrawn(truth) && truth.right) {
    const share = overlap(reply, truth);
    return { right: share >= truth.close, text: `it overlaps with h by about ${Math.round(100 * share)}%`, means: () => false };
  }
  return { right: null, text: "", means: () => false };
}

function standingOf(page) {
  if (!page.truth) return kept(`seen ${page.id}`) ? "done" : "";
  const { reply, done, misses } = answerTo(page);
  const { right } = judged(done ? reply : null, page.truth, page.form);
  if (right || (done && reply !== null && right === null)) return right ? "right" : "done";
  return misses.length ? "wrong" : done ? "skipped" : "";
}

function feedbackOn(found, form) {
  return [...form.querySelectorAll(".feedback")].find((each) => read(each, "when") === null || found.means(read(each, "when")));
}

function verdictLines({ reply, done }, found, truth) {
  const [sign, kind] = SIGNS.get(found.right);
  if (!done) return [["✗ That is not right. Try again.", "bad"], [isDrawn(truth) && `Your guess: ${found.text}.`, "note"]];
  const whose = found.right === null || isDrawn(truth) ? "Your guess" : "Your answer";
  const said = found.text ? `${sign}${whose}: ${found.text}` : found.right && "✓ That is right.";
  const isTold = truth.kind === "choice" || (found.right && (isPicked(truth) || found.text === truth.text));
  return [[reply !== null && said, kind], [truth.text && !isTold && `Answer: ${truth.text}`, "strong"]];
}

function showAnswer(page) {
  const { form, truth } = page;
  const answer = answerTo(page);
  const { reply, done, misses, hints } = answer;
  const isMissed = !done && misses.some((miss) => same(miss, reply));
  const found = judged(done || isMissed ? reply : null, truth, form);
  const lines = done || isMissed ? verdictLines(answer, found, truth) : [];
  form.querySelector(".verdict").replaceChildren(...lines.filter(([line]) => line).map(([textContent, className]) => made("span", { textContent, className })));
  const feedback = isMissed && feedbackOn(found, form);
  for (const each of form.querySelectorAll(".feedback")) each.hidden = each !== feedback;
  const allHints = form.querySelectorAll(".hint");
  allHints.forEach((hint, place) => (hint.hidden = done || place >= hints));
  for (const option of form.querySelectorAll("[data-place]")) {
    const place = Number(option.dataset.place);
    const isWrong = truth.kind === "choice" && misses.some((miss) => miss[0] === place);
    option.setAttribute("aria-pressed", Boolean(reply?.includes(place)));
    option.className = done && truth.right?.includes(place) ? "right" : isWrong ? "wrong" : "";
    option.disabled = done;
  }
  const field = form.elements.reply;
  if (field) Object.assign(field, { hidden: done && truth.kind === "number", readOnly: done });
  if (field && field.value !== (reply ?? "")) field.value = reply ?? "";
  const shown = { check: !done && truth.kind !== "choice", hint: !done && hints < allHints.length, reveal: !done, again: done };
  for (const button of form.querySelectorAll(".buttons button")) button.hidden = !shown[button.value];
  page.article.classList.toggle("is-answered", done);
}

function changeAnswer(page, changes) {
  const before = answerTo(page);
  keep(`answer ${page.id}`, { ...before, ...changes });
  showAnswer(page);
  if (before.done !== answerTo(page).done) followAnswer();
  else fitSlide();
  showPlace();
}

function complain(form, textContent) {
  form.querySelector(".verdict").replaceChildren(made("span", { textContent, className: "bad" }));
}

// Where nothing has been written about a wrong reply, the next hint comes by itself.
function check(page) {
  const { form, truth } = page;
  const { reply, misses, hints } = answerTo(page);
  if (reply === null) return complain(form, "Give your answer first.");
  let found;
  try {
    found = judged(reply, truth, form);
  } catch (error) {
    return complain(form, error.message);
  }
  if (found.right !== false) return finish(page, { done: true });
  changeAnswer(page, { misses: [...misses.slice(-20), reply], hints: hints + !feedbackOn(found, form) });
  form.querySelector(".outcome").scrollIntoView({ block: "nearest" });
}

// The button that had the keyboard has gone, so it goes to what has appeared.
function finish(page, changes) {
  changeAnswer(page, changes);
  const outcome = page.form.querySelector(".outcome");
  outcome.focus();
  if (slideNumber) return;
  page.article.querySelector(".solution")?.scrollIntoView({ block: "nearest" });
  outcome.scrollIntoView({ block: "nearest" });
}

function reveal(page) {
  const { reply, misses } = answerTo(page);
  finish(page, { done: true, reply: misses.some((miss) => same(miss, reply)) ? reply : null });
}

function pressInForm(page, button) {
  const answer = answerTo(page);
  if (button.dataset.place) {
    const place = Number(button.dataset.place);
    const others = page.truth.kind === "choice" ? [] : (answer.reply ?? []).filter((each) => each !== place);
    const isOff = page.truth.kind !== "choice" && answer.reply?.includes(place);
    const picked = isOff ? others : [...others, place].sort((a, b) => a - b);
    changeAnswer(page, { reply: picked.length ? picked : null });
    if (page.truth.kind === "choice") check(page);
  } else if (button.value === "hint") {
    changeAnswer(page, { hints: answer.hints + 1 });
    if (button.hidden) page.form.querySelector(".outcome").focus();
  } else if (button.value === "reveal") {
    reveal(page);
  } else if (button.value === "again") {
    changeAnswer(page, { reply: null, misses: [], hints: 0, done: false });
    page.form.querySelector("input, textarea, button:not([hidden])").focus();
  }
}

function prepareQuestion(page) {
  const form = (page.form = page.article.querySelector("form"));
  if (!form) return;
  page.truth = read(form, "truth");
  page.formPlace = form.nextElementSibling; // it goes to a slide and back
  form.addEventListener("input", ({ target }) => changeAnswer(page, { reply: target.value.trim() ? target.value : null }));
  form.addEventListener("click", ({ target }) => target.closest("button") && pressInForm(page, target.closest("button")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check(page);
  });
}

function guessFigure() {
  return current?.truth && isDrawn(current.truth) ? document.querySelector("main > :not([hidden]) .picture [data-unit]") : null;
}

function paintGuess() {
  const figure = guessFigure();
  if (!figure) return;
  const [{ reply, done }, unit] = [answerTo(current), read(figure, "unit")];
  figure.classList.toggle("drawable", !done);
  figure.querySelector(".drawn")?.remove();
  if (!reply) return;
  const [[x1, y1], [x2, y2]] = reply.map((end) => end.map((v, i) => unit[0][i] + v * (unit[1][i] - unit[0][i])));
  const far = 2000 / (Math.hypot(x2 - x1, y2 - y1) || 1);
  const [dx, dy] = [far * (x2 - x1), far * (y2 - y1)];
  const d = current.truth.kind === "box" ? `M${x1} ${y1}H${x2}V${y2}H${x1}Z` : `M${x1 - dx} ${y1 - dy}L${x1 + dx} ${y1 + dy}`;
  figure.firstChild.append(svgElement("path", { class: "drawn", d }));
}

function drawGuess(event) {
  const figure = event.target.closest(".drawable");
  if (!figure) return;
  const unit = read(figure, "unit");
  const spot = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(figure.firstChild.getScreenCTM().inverse());
    return [x, y].map((v, i) => (v - unit[0][i]) / (unit[1][i] - unit[0][i]));
  };
  const start = spot(event);
  figure.setPointerCapture(event.pointerId);
  figure.onpointermove = (move) => {
    changeAnswer(current, { reply: [start, spot(move)] });
    paintGuess();
  };
  figure.onlostpointercapture = () => (figure.onpointermove = null);
}

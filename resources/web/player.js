"use strict";
// Shows one beat at a time. Everything that it inserts as markup was escaped when the page was written.

const byId = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll("section")];
const slider = byId("slider");
const SVG = "http://www.w3.org/2000/svg";
const LEAST_SCALE = 0.45; // at which a picture's type can still be read
const SWIPE = 60;
const guesses = new Map(); // by page
let recording;
let current = sections[0];
let putBack = () => {};

const read = (element, key) => JSON.parse(element.dataset[key] ?? "null");
const pageOf = (section) => section.id.replace(/\.\d+$/, "");

async function unpack() {
  const bytes = Uint8Array.from(atob(byId("packed").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function svgElement(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Pictures

function paint(section) {
  for (const figure of section.querySelectorAll("figure:not(:has(svg))")) {
    figure.insertAdjacentHTML("afterbegin", recording.pictures[figure.dataset.picture]);
    const svg = figure.firstChild;
    svg.setAttribute("aria-hidden", "true"); // its caption speaks for it
    svg.setAttribute("preserveAspectRatio", "xMidYMin meet");
    svg.style.minWidth = `${LEAST_SCALE * svg.viewBox.baseVal.width}px`;
    figure.classList.toggle("wide", figure.scrollWidth > figure.clientWidth);
    for (const marks of svg.querySelectorAll("[data-mark]")) {
      const at = marks.dataset.at.split(" ");
      for (let i = 0; i < at.length; i += 2) {
        marks.append(svgElement("use", { href: `#${marks.dataset.mark}`, x: at[i], y: at[i + 1] }));
      }
    }
  }
  paintGuess(section);
}

function paintGuess(section) {
  const guess = guesses.get(pageOf(section));
  const [unit, svg] = [read(section, "unit"), section.querySelector(":scope > figure svg")];
  section.querySelector(".drawn")?.remove();
  if (!guess?.ends || !unit || !svg) return;
  const [[x1, y1], [x2, y2]] = guess.ends.map((end) => end.map((v, i) => unit[0][i] + v * (unit[1][i] - unit[0][i])));
  const far = 2000 / (Math.hypot(x2 - x1, y2 - y1) || 1);
  const [dx, dy] = [far * (x2 - x1), far * (y2 - y1)];
  const d = guess.kind === "box" ? `M${x1} ${y1}H${x2}V${y2}H${x1}Z` : `M${x1 - dx} ${y1 - dy}L${x1 + dx} ${y1 + dy}`;
  svg.append(svgElement("path", { class: "drawn", d }));
}

// Predictions

// As word processors and other keyboards write a number, in the usual digits and signs.
function inAscii(text) {
  const narrow = text.replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0));
  return narrow.replace(/[−‐‑‒–—]/g, "-").replace(/。/g, ".").replace(/⁄/g, "/").replace(/\s+/g, " ").trim();
}

function numberIn(text) {
  const plain = text.trim();
  if (/^[+-]?[1-9]\d{0,2}(,\d{3}|\.000)$/.test(plain)) throw new Error(`${plain} could be read in two ways. Type thousands without a mark, and decimals with a point and no last 0.`);
  const grouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  const spaced = /^[+-]?[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?$/.test(plain);
  const number = (spaced ? plain.replace(/[ '’]/g, "") : plain).replaceAll(",", grouped ? "" : ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(number) ? Number(number) : NaN;
}

function numberGuessed(typed, truth) {
  const text = inAscii(typed);
  const [above, below = "1", ...rest] = text.replace(/%$/, "").split("/");
  let number = numberIn(above) / numberIn(below) / (text.endsWith("%") ? 100 : 1);
  if (rest.length || !Number.isFinite(number)) throw new Error("Type a number, such as 0.25, 25% or 1/4.");
  const accepted = (value) => truth.wanted && truth.wanted[0] <= value && value <= truth.wanted[1];
  const thousands = /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(text) ? Number(text.replace(".", "")) : NaN;
  if (truth.share && number > 1 && !text.endsWith("%")) [number, typed] = [number / 100, `${typed}%`];
  else if (accepted(thousands)) [number, typed] = [thousands, `${typed}, read as ${thousands}`];
  return { text: typed, right: truth.judged ? accepted(number) : null };
}

function guessIn(form) {
  const truth = read(form, "truth");
  const fields = [...form.querySelectorAll("[name=guess]")];
  if (form.querySelector("fieldset")) {
    const picked = fields.filter((field) => field.checked);
    const text = picked.map((field) => field.parentElement.textContent.trim()).join(", ");
    const right = picked.length ? truth.right && fields.every((field, place) => field.checked === truth.right.includes(place)) : null;
    return { text: right ? truth.text : text, right };
  }
  const text = fields[0]?.value.trim() ?? "";
  return text && truth.kind === "number" ? numberGuessed(text, truth) : { text };
}

// False if what is typed cannot be read.
function takeGuess(section) {
  const form = section.querySelector("form");
  if (!form) return true;
  const alert = form.querySelector("[role=alert]");
  try {
    guesses.set(pageOf(section), { ...guesses.get(pageOf(section)), right: null, ...guessIn(form) });
    alert.textContent = "";
  } catch (error) {
    alert.textContent = error.message;
  }
  return !alert.textContent;
}

function showGuess(section) {
  const { text, right, ends } = guesses.get(pageOf(section)) ?? {};
  const truth = truthOf(section)?.text;
  const [sign, kind] = right === true ? ["✓ ", "good"] : right === false ? ["✗ ", "bad"] : ["", "strong"];
  const lines = [
    [text && `${sign}Your guess: ${text}`, kind],
    [ends && "Your guess is the thick line in the picture.", "strong"],
    [truth && text !== truth && !section.dataset.told && `Answer: ${truth}`, "strong"],
  ];
  const paragraphs = lines.filter(([line]) => line).map(([textContent, className]) => Object.assign(document.createElement("p"), { textContent, className }));
  section.querySelector(".guess").replaceChildren(...paragraphs);
}

function truthOf(section) {
  const form = document.querySelector(`[id^="${pageOf(section)}."] form`);
  return form && read(form, "truth");
}

function drawGuess(event) {
  const figure = event.target.closest(".drawable");
  if (!figure) return;
  const [unit, kind] = [read(current, "unit"), truthOf(current).kind];
  const spot = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(figure.firstChild.getScreenCTM().inverse());
    return [x, y].map((v, i) => (v - unit[0][i]) / (unit[1][i] - unit[0][i]));
  };
  const start = spot(event);
  figure.setPointerCapture(event.pointerId);
  figure.onpointermove = (move) => {
    guesses.set(pageOf(current), { kind, ends: [start, spot(move)] });
    paintGuess(current);
  };
  figure.onlostpointercapture = () => (figure.onpointermove = null);
}

// Moving

function show(section) {
  putBack();
  current.classList.remove("shown");
  current.querySelectorAll("figure svg").forEach((svg) => svg.remove());
  current = section;
  section.classList.add("shown");
  section.querySelector(":scope > figure")?.classList.toggle("drawable", section.matches(".question[data-unit]"));
  paint(section);
  if (section.matches(".answer")) showGuess(section);
  byId("place").textContent = section.dataset.place ?? "";
  byId("back").disabled = section === sections[0];
  byId("next").disabled = section === sections.at(-1);
  const [run, stops] = [read(section, "run"), read(section, "slider")];
  byId("sliding").hidden = !run && !stops;
  if (run) setSlider(run[1], run[2], `${run[0]} ${run[1] + 1} of ${run[2]}`);
  if (stops) setSlider(stops.scripted, stops.names.length, stops.names[stops.scripted]);
  if (document.activeElement !== slider || !run) section.firstElementChild.focus();
  document.querySelector("main").scrollTop = 0;
}

function setSlider(value, count, name) {
  Object.assign(slider, { max: count - 1, value });
  slider.setAttribute("aria-valuetext", name);
  byId("stop").textContent = name;
}

function slide() {
  const [run, stops, stop] = [read(current, "run"), read(current, "slider"), slider.valueAsNumber];
  if (run) return go(sections[sections.indexOf(current) + stop - run[1]]);
  putBack();
  setSlider(stop, stops.names.length, stops.names[stop]);
  if (stop !== stops.scripted) replaceResults(current, recording.stops[stops.stops[stop]], stops.names[stops.scripted]);
  paint(current);
}

// The script's words stay, faded, since their numbers are those of another stop.
function replaceResults(section, [figure, results], scripted) {
  const [oldFigure, place] = [section.querySelector(":scope > figure"), section.querySelector(".results")];
  const [oldResults, newFigure] = [[...place.childNodes], document.createRange().createContextualFragment(figure || "<div></div>").firstChild];
  oldFigure.replaceWith(newFigure);
  place.innerHTML = results;
  if (section.querySelector(".words > .card")) place.insertAdjacentHTML("beforeend", `<p class="note">The faded text holds for ${scripted}.</p>`);
  section.classList.add("slid");
  putBack = () => {
    newFigure.replaceWith(oldFigure);
    place.replaceChildren(...oldResults);
    section.classList.remove("slid");
    putBack = () => {};
  };
}

// The address follows, so that a beat can be bookmarked, but the browser's own Back leaves the page.
function go(section) {
  if (!section) return;
  show(section);
  location.replace(`#${section.id}`);
}

function step(by) {
  if (by < 0 || takeGuess(current)) go(sections[sections.indexOf(current) + by]);
}

function followAddress() {
  const section = sections.find((each) => `#${each.id}` === location.hash) ?? sections[0];
  if (section !== current || !section.matches(".shown")) show(section);
}

function onKey(event) {
  const by = { ArrowRight: 1, PageDown: 1, " ": event.shiftKey ? -1 : 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  const owner = event.key === " " ? "input, textarea, button, summary" : "input, textarea";
  if (!by || event.ctrlKey || event.altKey || event.metaKey) return;
  if (!event.key.startsWith("Page") && event.target.matches(owner)) return;
  event.preventDefault();
  step(by);
}

function watchSwipes(area) {
  let start;
  area.addEventListener("pointerdown", (event) => (start = event.target.closest(".drawable, input, textarea") ? null : event));
  area.addEventListener("pointerup", (event) => {
    if (!start || event.pointerType === "mouse" || !event.isPrimary) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) step(across < 0 ? 1 : -1);
  });
}

unpack().then((unpacked) => {
  recording = unpacked;
  byId("shared").innerHTML = recording.shared;
  document.body.classList.add("playing");
  byId("back").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  slider.addEventListener("input", slide);
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", drawGuess);
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    step(1);
  });
  watchSwipes(document.querySelector("main"));
  addEventListener("hashchange", followAddress);
  followAddress();
});

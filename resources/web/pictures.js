// A figure with its results, and the slider that moves through the recorded stops.

const SVG = "http://www.w3.org/2000/svg";
const LEAST_SCALE = 0.43; // at which a picture's type can still be read
let recording;

async function unpack() {
  const bytes = Uint8Array.from(atob(byId("packed").textContent), (letter) => letter.charCodeAt(0));
  recording = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  byId("shared").innerHTML = recording.shared;
}

function svgElement(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function paint(holder) {
  for (const figure of holder.querySelectorAll("figure")) {
    if (figure.querySelector("svg")) continue;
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
}

// A formula that cannot be broken is set smaller, and scrolls only if that is not enough.
function fitFormulas(holder) {
  for (const formula of holder.querySelectorAll(".displayed, .math, .display, .chain, .table")) {
    formula.style.fontSize = "";
    const share = formula.clientWidth / formula.scrollWidth;
    if (share < 1) formula.style.fontSize = `${Math.max(0.66, 0.97 * share)}em`;
  }
}

// The holder has a place for the figure and one for the results.
function showStop(holder, stop) {
  [holder.querySelector(".picture").innerHTML, holder.querySelector(".results").innerHTML] = recording.stops[stop];
  paint(holder);
  paintGuess();
  fitFormulas(holder);
}

function sliderOf(count, value, nameOf, moved) {
  const output = made("output", { textContent: nameOf(value) });
  const input = made("input", { type: "range", min: 0, max: count - 1, value });
  input.setAttribute("aria-label", "Slider");
  input.setAttribute("aria-valuetext", nameOf(value));
  input.addEventListener("input", () => {
    output.textContent = nameOf(input.valueAsNumber);
    input.setAttribute("aria-valuetext", output.textContent);
    moved(input.valueAsNumber);
  });
  return made("div", { className: "slider" }, input, output);
}

// At any other stop than the one that the text was written for, a note says so.
function recordedSlider(holder, { stop, slider }, speaksOfOneStop) {
  const { names, stops, scripted } = slider;
  return sliderOf(names.length, scripted, (place) => names[place], (place) => {
    showStop(holder, place === scripted ? stop : stops[place]);
    if (place !== scripted && speaksOfOneStop) {
      holder.querySelector(".results").append(made("p", { className: "note", textContent: `The text holds for ${names[scripted]}.` }));
    }
    fitSlide();
  });
}

// What stands beside a page's text, with a tab for each of its panes.
function sideOf(state, first) {
  const [tabs, sliding] = [made("div", { className: "tabs", hidden: state.panes.length < 2 }), made("div")];
  const side = made("div", { className: "side" }, tabs, made("div", { className: "picture" }), sliding, made("div", { className: "results" }));

  side.open = (place) => {
    const pane = state.panes[place];
    [...tabs.children].forEach((tab, other) => tab.setAttribute("aria-pressed", other === place));
    sliding.replaceChildren(...(pane.slider ? [recordedSlider(side, pane, !/^(step|line) /.test(pane.slider.names[0]))] : []));
    showStop(side, pane.stop);
  };
  side.light = (name) => {
    [...tabs.children].forEach((tab) => tab.setAttribute("aria-pressed", false));
    sliding.replaceChildren();
    showStop(side, state.lights[name]);
  };
  side.reset = () => side.open(first);
  tabs.append(...state.panes.map((pane, place) => made("button", { textContent: pane.name, onclick: () => side.open(place) })));
  return side;
}

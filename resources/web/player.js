// Shows the contents, one page or one slide, as the address says: #contents, #lesson/page or #lesson/page/3.

const SWIPE = 60;
const LEAST_SLIDE_TYPE = 0.62;
const main = document.querySelector("main");
const slide = byId("slide");
const courseTitle = document.title;
const pages = [...document.querySelectorAll("article")].map((article, index) => ({ article, index, id: article.id, title: article.firstChild.textContent }));
const STANDINGS = { right: "answered correctly", wrong: "answered wrongly", skipped: "skipped", done: "done", "": "not done" };
let current = null; // the page, or null on the contents
let slideNumber = 0; // from 1, or 0 in the reading view
let lastPage = pages[0];

const lessonOf = (page) => page.id.split("/")[0];
const recorded = (page) => recording.pages[page.index];
const isWide = () => getComputedStyle(main).getPropertyValue("--wide").trim() === "1";

function showSide() {
  const isAsking = current.truth && !answerTo(current).done;
  const state = recorded(current)[isAsking ? "asking" : "answered"];
  current.article.querySelector(".side")?.remove();
  current.article.classList.toggle("with-side", Boolean(state));
  if (!state) return;
  const pointsAtThePicture = current.truth && (isDrawn(current.truth) || ["points", "columns"].includes(current.truth.kind));
  const side = sideOf(state, pointsAtThePicture ? 0 : Math.min(1, state.panes.length - 1));
  current.article.firstChild.after(side);
  side.reset();
}

function showSlide() {
  const shown = recorded(current).slides[slideNumber - 1];
  const { kind, title, words, stop, run } = shown;
  const text = made("div", { className: "words", innerHTML: words });
  const isAsked = current.form && (kind === "question" || (kind === "answer" && answerTo(current).reply !== null));
  text.append(...(isAsked ? [current.form] : []), made("div", { className: "results" }));
  const [picture, old] = [made("div", { className: "picture" }), slide.querySelector(".slider")];
  const isSteppingOn = run && old?.contains(document.activeElement); // a slider that is replaced would drop the pointer
  [...slide.children].forEach((child) => (isSteppingOn && child === old) || child.remove());
  slide.prepend(made("h2", { innerHTML: title, tabIndex: -1, dir: "auto" }), picture, text);
  slide.className = `${kind} ${recording.stops[stop][0] ? "with-side" : ""}`;
  if (run && !isSteppingOn) {
    const first = slideNumber - run[1];
    slide.append(sliderOf(run[2], run[1], (place) => `${run[0]} ${place + 1} of ${run[2]}`, (place) => go(current, first + place)));
  } else if (isSteppingOn) {
    old.firstChild.value = run[1];
    old.lastChild.textContent = `${run[0]} ${run[1] + 1} of ${run[2]}`;
  } else if (shown.slider) {
    slide.append(recordedSlider(slide, shown, true));
  }
  showStop(slide, stop);
  fitSlide();
}

// Beside a picture, the words get smaller until they fit.
function fitSlide() {
  const words = slide.querySelector(".words");
  if (!words || slide.hidden) return;
  for (let size = 1; size >= LEAST_SLIDE_TYPE; size -= 0.04) {
    words.style.fontSize = `${size}em`;
    fitFormulas(words);
    if (!isWide() || words.scrollHeight <= words.clientHeight + 1) break;
  }
}

// The picture shows what the question had hidden. A slide waits for Next.
function followAnswer() {
  if (slideNumber) {
    paintGuess();
    return fitSlide();
  }
  showSide();
  fitFormulas(current.article);
}

function showPlace() {
  const dots = pages.filter((page) => current && lessonOf(page) === lessonOf(current)).map((page, place) => {
    const dot = made("a", { href: `#${page.id}${slideNumber ? "/1" : ""}`, className: `dot ${standingOf(page)}`, title: page.title, tabIndex: -1 });
    dot.setAttribute("aria-label", `Page ${place + 1}, ${STANDINGS[standingOf(page)]}`);
    if (page === current) dot.setAttribute("aria-current", "page");
    return dot;
  });
  const slides = slideNumber ? ` · slide ${slideNumber} of ${recorded(current).slides.length}` : "";
  const where = made("span", { textContent: current ? current.article.dataset.place + slides : "" });
  byId("place").replaceChildren(where, made("span", { className: "dots" }, ...(dots.length <= 30 ? dots : [])));
}

function showProgress() {
  for (const lesson of byId("contents").querySelectorAll("details")) {
    const links = [...lesson.querySelectorAll("a")];
    const own = links.map((link) => pages.find((page) => `#${page.id}` === link.getAttribute("href")));
    links.forEach((link, place) => (link.parentElement.className = standingOf(own[place])));
    const done = own.filter((page) => ["right", "done"].includes(standingOf(page))).length;
    lesson.querySelector(".tally").textContent = done ? `${done} of ${own.length} pages done` : "";
    lesson.open ||= own.includes(lastPage) && Boolean(kept(`place ${courseTitle}`));
  }
}

function show(page, number) {
  const wasStepping = slideNumber && number && document.activeElement.closest("footer, .slider");
  closePopover(false);
  current?.formPlace?.before(current.form);
  current?.article.querySelector(".side")?.remove();
  [current, slideNumber] = [page, page ? Math.min(number, recorded(page).slides.length) : 0];
  const view = !page ? byId("contents") : slideNumber ? slide : page.article;
  for (const each of main.children) each.hidden = each !== view;
  if (!slideNumber) slide.replaceChildren();
  if (page) {
    lastPage = page;
    keep(`place ${courseTitle}`, page.id + (slideNumber ? `/${slideNumber}` : ""));
    keep(`seen ${page.id}`, true);
    if (page.form) showAnswer(page);
    if (slideNumber) showSlide();
    else followAnswer();
  } else {
    showProgress();
  }
  showWays();
  if (!wasStepping || document.activeElement.disabled || document.activeElement === document.body) view.querySelector("h1, h2").focus({ preventScroll: true });
  main.scrollTop = 0;
}

function showWays() {
  document.title = current ? `${current.title} – ${courseTitle}` : courseTitle;
  [byId("to-reading").href, byId("to-slides").href] = [`#${lastPage.id}`, `#${lastPage.id}/${slideNumber || 1}`];
  const open = !current ? "to-contents" : slideNumber ? "to-slides" : "to-reading";
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.id === open);
  byId("back").disabled = !current;
  const following = current && pages[current.index + 1];
  const isLast = !slideNumber || slideNumber === recorded(current).slides.length;
  let next = "Next";
  if (!current) next = kept(`place ${courseTitle}`) ? "Continue" : "Start";
  else if (isLast && !following) next = "Finish";
  else if (isLast && lessonOf(following) !== lessonOf(current)) next = "Next lesson";
  byId("next").textContent = next;
  showPlace();
}

// Each page is one step of the browser's history, however many slides it has.
function go(page, number = 0) {
  const address = page ? `#${page.id}${number ? `/${number}` : ""}` : "#contents";
  if (page === current) location.replace(address);
  else location.assign(address);
  followAddress();
}

function step(by) {
  if (!current) return by > 0 && go(lastPage);
  const [slides, other] = [recorded(current).slides, pages[current.index + by] ?? null];
  if (slideNumber && slides[slideNumber - 1 + by]) return go(current, slideNumber + by);
  go(other, other && slideNumber && (by > 0 ? 1 : recorded(other).slides.length));
}

function placeNamed(address) {
  const [lesson, name, number] = address.split("/");
  const page = pages.find((each) => [each.id, encodeURI(each.id)].includes(`${lesson}/${name}`)) ?? null;
  return [page, Math.max(parseInt(number) || 0, 0)];
}

function followAddress() {
  const [page, number] = placeNamed(location.hash.slice(1));
  if (page !== current || (page && number !== slideNumber) || !document.body.classList.contains("playing")) {
    document.body.classList.add("playing");
    show(page, number);
  }
}

// Without an address, it opens where the reader left off, with the page before that behind the browser's Back.
function begin() {
  const [page, number] = placeNamed(String(kept(`place ${courseTitle}`)));
  lastPage = page ?? pages[0];
  if (!location.hash) {
    history.replaceState(null, "", `#${pages[lastPage.index - 1]?.id ?? "contents"}`);
    history.pushState(null, "", `#${lastPage.id}${page && number ? `/${number}` : ""}`);
  }
  followAddress();
}

function light(link) {
  const side = current.article.querySelector(".side");
  const isOn = link.getAttribute("aria-pressed") !== "true";
  for (const each of current.article.querySelectorAll("[data-light]")) each.setAttribute("aria-pressed", isOn && each === link);
  if (isOn) side.light(link.dataset.light);
  else side.reset();
  if (!isWide()) side.scrollIntoView({ block: "nearest" });
}

function onClick(event) {
  const link = event.target.closest("a[role=button]");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.note) openPopover(link);
  else light(link);
}

function onKey(event) {
  const isTyping = event.target.matches("input, textarea");
  if (search.open) return;
  if (event.key === "Escape") return closePopover(true);
  if ((event.key === "k" && (event.ctrlKey || event.metaKey)) || (event.key === "/" && !isTyping)) {
    event.preventDefault();
    return openSearch();
  }
  if (event.key === " " && event.target.matches("a[role=button]")) return onClick(event);
  const onSlides = slideNumber ? { PageDown: 1, PageUp: -1, " ": event.shiftKey ? -1 : 1 } : {};
  const by = { ArrowRight: 1, ArrowLeft: -1, ...onSlides }[event.key];
  const isTaken = event.key === " " ? isTyping || event.target.matches("button, summary") : isTyping && !event.key.startsWith("Page");
  if (!by || isTaken || event.ctrlKey || event.altKey || event.metaKey) return;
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

function refit() {
  if (current) fitFormulas(current.article);
  fitSlide();
}

unpack().then(() => {
  pages.forEach(prepareQuestion);
  prepareLookup();
  byId("keeping").textContent = keep("works", true)
    ? "Your place and your answers are kept in this browser."
    : "This browser does not let the page keep anything, so your answers last until you close it.";
  byId("back").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", drawGuess);
  watchSwipes(main);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", refit);
  begin();
});

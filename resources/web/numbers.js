// A number or a formula, as a student types it.

const FUNCTIONS = { ln: Math.log, log2: Math.log2, log10: Math.log10, sqrt: Math.sqrt, exp: Math.exp, ceil: Math.ceil, floor: Math.floor };
const CONSTANTS = { e: Math.E, pi: Math.PI };
const UNREADABLE = "Type a number, such as 0.25, 25% or 1/4, or a formula, such as 3^4 + 1 or ln(20)/0.1.";

// As word processors and other keyboards write a number, in the usual digits and signs.
function inAscii(text) {
  const narrow = text.replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0));
  return narrow.replace(/[−‐‑‒–—]/g, "-").replace(/。/g, ".").replace(/⁄/g, "/").replace(/[×·]/g, "*").replace(/\s+/g, " ").trim();
}

function numeral(text) {
  if (/^[1-9]\d{0,2}(,\d{3}|\.000)$/.test(text)) {
    throw new Error(`${text} could be read in two ways. Type thousands without a mark, and decimals with a point and no last 0.`);
  }
  const grouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  return Number(text.replace(/[ '’]/g, "").replaceAll(",", grouped ? "" : "."));
}

function evaluated(text) {
  const tokens = text.toLowerCase().match(/[1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d*)?|[\d.][\d.,]*(?:e[+-]?\d+)?|[a-z]+\d*|\*\*|\S/g) ?? [];
  const takes = (...signs) => signs.includes(tokens[0]) && tokens.shift();

  function sum() {
    let value = product();
    for (let sign; (sign = takes("+", "-")); ) value += sign === "+" ? product() : -product();
    return value;
  }

  function product() {
    let value = power();
    for (let sign; (sign = takes("*", "/")); ) value = sign === "*" ? value * power() : value / power();
    return value;
  }

  function power() {
    if (takes("-")) return -power();
    if (takes("+")) return power();
    const base = atom();
    return takes("^", "**") ? base ** power() : base;
  }

  function atom() {
    const token = tokens.shift() ?? "";
    if (token === "(") {
      const value = sum();
      return takes(")") ? value : NaN;
    }
    if (Object.hasOwn(FUNCTIONS, token) && tokens[0] === "(") return FUNCTIONS[token](atom());
    if (Object.hasOwn(CONSTANTS, token)) return CONSTANTS[token];
    return /^[\d.]/.test(token) ? numeral(token) : NaN;
  }

  const value = sum();
  if (tokens.length || !Number.isFinite(value)) throw new Error(UNREADABLE);
  return value;
}

const within = (range, value) => Boolean(range) && range[0] <= value && value <= range[1];

// The number that is meant, and how to say it back.
function numberTyped(typed, truth) {
  const text = inAscii(typed);
  const number = evaluated(text.replace(/%$/, "")) / (text.endsWith("%") ? 100 : 1);
  const thousands = /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(text) ? Number(text.replace(".", "")) : NaN;
  if (truth.share && number > 1 && !text.endsWith("%")) return [number / 100, `${typed}%`];
  return within(truth.right, thousands) ? [thousands, `${typed}, read as ${thousands}`] : [number, typed];
}

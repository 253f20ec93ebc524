// Draws a postcard of a finished ball. The browser shapes the words, so a name may be in any script.
// It imports nothing, since a stand's board uses it too.

import { lengthText } from "./text.js";

const CARD = { width: 1200, height: 1600, border: 34, textWidth: 1000 };
const PHOTO = { side: 860, mount: 26, turnDeg: -2.5, waitMs: 10000 };
const LOGO = { y: 1418, width: 760, height: 190, margin: 16 };
const ROWS = { scale: 1, photo: 640, size: 1100, name: 1300, likeness: 1412, date: 1500 };
const ROWS_ABOVE_LOGO = { scale: 0.84, photo: 560, size: 948, name: 1102, likeness: 1192, date: 1256 };
const COLORS = {
  cream: "#fff3d6", sand: "#f7dfae", paper: "#fffdf6", ink: "#3b2f2a", softInk: "#6f5d52",
  green: "#2f9a2e", yellow: "#ffd23f", coral: "#ff7a66", sky: "#8ccaff",
};
const FONTS = 'ui-rounded, Quicksand, Nunito, "Hiragino Maru Gothic ProN", "M PLUS 1", system-ui, sans-serif';
const RADIANS = Math.PI / 180;

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {object} Postcard
 * @property {string | null} [photoUrl] Without one, or where it does not load, a drawn ball stands in.
 * @property {string} name
 * @property {number} diameterM
 * @property {string} [likeness] "As big as a beach ball"
 * @property {Date | number | string} [date] Whatever `new Date` takes; today where there is none.
 */

/** @param {string | null | undefined} url @returns {Promise<HTMLImageElement | null>} */
function loadImage(url) {
  if (!url) return Promise.resolve(null);
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = url;
    setTimeout(() => resolve(null), PHOTO.waitMs);
  });
}

/** Draws about a point, turned. @param {Pen} pen @param {number[]} place @param {() => void} draw */
function placed(pen, [x, y, turnDeg], draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(turnDeg * RADIANS);
  draw();
  pen.restore();
}

/** A path about the origin; Safari 15 has no roundRect. @param {Pen} pen @param {number[]} shape */
function traceBox(pen, [width, height, radius]) {
  const [x, y] = [width / 2, height / 2];
  pen.beginPath();
  pen.moveTo(0, -y);
  pen.arcTo(x, -y, x, y, radius);
  pen.arcTo(x, y, -x, y, radius);
  pen.arcTo(-x, y, -x, -y, radius);
  pen.arcTo(-x, -y, x, -y, radius);
  pen.closePath();
}

/**
 * Outlined, on a hard shadow, like the buttons.
 * @param {Pen} pen @param {number[]} shape @param {string} color
 */
function drawSlab(pen, shape, color) {
  placed(pen, [0, 14, 0], () => traceBox(pen, shape));
  pen.fillStyle = pen.strokeStyle = COLORS.ink;
  pen.lineWidth = 9;
  pen.fill();
  pen.stroke();
  traceBox(pen, shape);
  pen.fillStyle = color;
  pen.fill();
  pen.stroke();
}

/**
 * One centred line, made smaller where it is too wide.
 * @param {Pen} pen @param {string} text
 * @param {{x?: number, y: number, size: number, color: string, width?: number}} look
 */
function drawLine(pen, text, { x = 0, y, size, color, width = CARD.textWidth }) {
  pen.font = `700 ${size}px ${FONTS}`;
  const scale = Math.min(1, width / pen.measureText(text).width);
  pen.font = `700 ${Math.floor(size * scale)}px ${FONTS}`;
  pen.fillStyle = color;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  // The isolate lets the first letter decide which way the line runs.
  pen.fillText(`\u2068${text}\u2069`, x, y, width);
}

/** Dotted card inside an airmail border. @param {Pen} pen */
function drawPaper(pen) {
  const { width, height, border } = CARD;
  pen.fillStyle = COLORS.paper;
  pen.fillRect(0, 0, width, height);
  pen.lineWidth = 44;
  for (let x = -height, stripe = 0; x < width; x += 110, stripe++) {
    pen.strokeStyle = stripe % 2 ? COLORS.sky : COLORS.coral;
    pen.beginPath();
    pen.moveTo(x - border, height + border);
    pen.lineTo(x + height + border, -border);
    pen.stroke();
  }
  pen.fillStyle = COLORS.cream;
  pen.fillRect(border, border, width - 2 * border, height - 2 * border);
  pen.fillStyle = COLORS.sand;
  for (let y = 2 * border + 4; y < height - border; y += 56) {
    for (let x = 2 * border; x < width - border; x += 56) {
      pen.beginPath();
      pen.arc(x, y, 5, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

/** @param {Pen} pen @param {HTMLImageElement | null} photo @param {HTMLImageElement | null} ball */
function drawPhoto(pen, photo, ball) {
  const { side, mount } = PHOTO;
  drawSlab(pen, [side + 2 * mount, side + 2 * mount, 44], COLORS.paper);
  traceBox(pen, [side, side, 24]);
  pen.clip();
  pen.fillStyle = COLORS.sky;
  pen.fill();
  pen.fillStyle = COLORS.sand;
  pen.fillRect(-side / 2, side / 8, side, side);
  if (photo) pen.drawImage(photo, -side / 2, -side / 2, side, side);
  else if (ball) pen.drawImage(ball, -0.42 * side, -0.42 * side, 0.84 * side, 0.84 * side);
}

/** @param {Pen} pen @param {HTMLImageElement} ball */
function drawStamp(pen, ball) {
  const [width, height, tooth] = [168, 192, 24];
  pen.fillStyle = pen.strokeStyle = "#fff";
  pen.shadowColor = `${COLORS.ink}66`;
  pen.shadowBlur = 10;
  pen.lineWidth = 16;
  pen.lineCap = "round";
  pen.setLineDash([0, tooth]);
  pen.strokeRect(-width / 2, -height / 2, width, height);
  pen.shadowColor = "transparent";
  pen.fillRect(-width / 2, -height / 2, width, height);
  pen.fillStyle = COLORS.coral;
  pen.fillRect(12 - width / 2, 12 - height / 2, width - 24, height - 24);
  pen.drawImage(ball, -68, -68, 136, 136);
}

/**
 * On a plate the colour of its corner, which the game has chosen for it to show against.
 * @param {Pen} pen @param {HTMLImageElement} logo
 */
function drawLogo(pen, logo) {
  const scale = Math.min(LOGO.width / logo.naturalWidth, LOGO.height / logo.naturalHeight);
  const [width, height] = [logo.naturalWidth * scale, logo.naturalHeight * scale];
  const probe = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("2d");
  probe?.drawImage(logo, 0, 0);
  const [red, green, blue, alpha] = probe?.getImageData(0, 0, 1, 1).data ?? [];
  const ground = alpha ? `rgb(${red}, ${green}, ${blue})` : COLORS.paper;
  drawSlab(pen, [width + 2 * LOGO.margin, height + 2 * LOGO.margin, 28], ground);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(logo, -width / 2, -height / 2, width, height);
}

/** @param {Postcard["date"]} date @param {string} language */
function dateWords(date, language) {
  const day = new Date(date ?? Date.now());
  if (Number.isNaN(day.getTime())) return "";
  const english = navigator.languages.find((tag) => /^en(-[a-z]{2})?$/i.test(tag)) ?? "en-GB";
  return day.toLocaleDateString(language === "en" ? english : language, { dateStyle: "long" });
}

/** A PNG, in the language of the page. @param {Postcard} postcard @returns {Promise<Blob>} */
export async function makePostcard({ photoUrl, name, diameterM, likeness = "", date }) {
  const [photo, ball, logo] = await Promise.all([photoUrl, "/ball.svg", "/logo.png"].map(loadImage));
  const language = document.documentElement.lang || "en";
  const canvas = Object.assign(document.createElement("canvas"), { width: CARD.width, height: CARD.height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser has no canvas to draw a postcard on");

  drawPaper(pen);
  const rows = logo ? ROWS_ABOVE_LOGO : ROWS;
  const x = CARD.width / 2;
  placed(pen, [x, rows.photo, PHOTO.turnDeg], () => {
    pen.scale(rows.scale, rows.scale);
    drawPhoto(pen, photo, ball);
  });
  if (ball) placed(pen, [1020, 200, 7], () => drawStamp(pen, ball));
  placed(pen, [320, 170, -6], () => {
    drawSlab(pen, [460, 124, 62], COLORS.paper);
    drawLine(pen, language === "ja" ? "ころころ" : "Korokoro", { y: 2, size: 84, color: COLORS.green, width: 390 });
  });
  placed(pen, [x, rows.size, 2], () => {
    pen.scale(rows.scale, rows.scale);
    drawSlab(pen, [560, 168, 84], COLORS.yellow);
    drawLine(pen, lengthText(diameterM), { y: 4, size: 120, color: COLORS.ink, width: 480 });
  });
  drawLine(pen, name, { x, y: rows.name, size: 112 * rows.scale, color: COLORS.ink });
  drawLine(pen, likeness, { x, y: rows.likeness, size: 60 * rows.scale, color: COLORS.green });
  drawLine(pen, dateWords(date, language), { x, y: rows.date, size: 40 * rows.scale, color: COLORS.softInk });
  if (logo) placed(pen, [x, LOGO.y, 0], () => drawLogo(pen, logo));

  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("no memory for a postcard"))), "image/png");
  });
}

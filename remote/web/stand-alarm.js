// Rings and buzzes when it is this phone's turn, and when its drawing is rolled up.

const TUNING = {
  everyMs: 1500,
  // High and square, since a phone's speaker is loudest there and a hall's noise is lower.
  notesHz: [1047, 1319, 1568, 2093, 1568, 2093],
  noteS: 0.11,
  loudness: 0.35,
  buzzMs: [300, 120, 300, 120, 300],
};

/** @type {AudioContext | undefined} */
let audio;
let timer = 0;

/** A page may make sound only after a tap, and an iPhone forgets that when it is locked. */
function unlock() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** An iPhone's silent switch mutes all but "playback". @param {"playback" | "auto"} type */
function setAudioSession(type) {
  const { audioSession } = /** @type {Navigator & {audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = type;
}

export function ringOnce() {
  navigator.vibrate?.(TUNING.buzzMs);
  if (audio?.state !== "running") return unlock();
  for (const [index, frequency] of TUNING.notesHz.entries()) {
    const startS = audio.currentTime + index * TUNING.noteS;
    const note = new OscillatorNode(audio, { type: "square", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(TUNING.loudness, startS).setTargetAtTime(0, startS + TUNING.noteS / 2, 0.02);
    note.connect(volume).connect(audio.destination);
    note.start(startS);
    note.stop(startS + 2 * TUNING.noteS);
  }
}

export function celebrate() {
  ringOnce();
  const colors = ["#ee4238", "#ffd23f", "#34be48", "#2f8ceb", "#ff6eaa"];
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let index = 0; index < 40; index++) {
    const scrap = document.body.appendChild(Object.assign(document.createElement("i"), { className: "confetti" }));
    scrap.style.background = colors[index % colors.length];
    const [across, down] = [Math.random() * 100 - 50, Math.random() * 100 - 55];
    const path = { translate: ["0 0", `${across}vw ${down}vh`], rotate: ["0deg", "720deg"], opacity: [1, 1, 0] };
    scrap.animate(path, { duration: 1800, easing: "ease-out" }).onfinish = () => scrap.remove();
  }
}

/** @param {boolean} ringing */
export function setRinging(ringing) {
  if (ringing === Boolean(timer)) return;
  clearInterval(timer);
  timer = ringing ? setInterval(ringOnce, TUNING.everyMs) : 0;
  setAudioSession(ringing ? "playback" : "auto");
  if (ringing) ringOnce();
  else navigator.vibrate?.(0);
}

for (const type of ["pointerup", "click"]) document.addEventListener(type, unlock, { capture: true });

// A chime and a buzz for whatever has just appeared with `data-cue`. Each phone chooses for itself.
import { $, $$, facts, kept, on } from "./page.js";
import { arrived } from "./screen.js";

/** Notes in hertz, and milliseconds of buzz and rest. */
const TURN = { notes: [660, 880], buzz: [120] };
const ALARM = { notes: [880, 660, 880, 1175], buzz: [200, 100, 200, 100, 400] };
const NOTE_SECONDS = 0.18;
const RING_SECONDS = 0.6;

/** @type {AudioContext | undefined} */
let audio;
/** @type {{ table?: string, cues: string[] }} */
let heard = { cues: [] };

let unmuted = 0;

/** A muted iPhone sounds only "playback", which also stops its music. So that is kept short. */
function unmute(/** @type {number} */ seconds) {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (!audioSession) return;
  audioSession.type = "playback";
  clearTimeout(unmuted);
  unmuted = setTimeout(() => Object.assign(audioSession, { type: "auto" }), seconds * 1000);
}

function play(/** @type {typeof TURN} */ { notes, buzz }) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  if (audio?.state !== "running") return;
  unmute(notes.length * NOTE_SECONDS + RING_SECONDS);
  for (const [index, frequency] of notes.entries()) {
    const from = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.3, from).exponentialRampToValueAtTime(0.001, from + RING_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(from);
    tone.stop(from + RING_SECONDS);
  }
}

/** A browser makes sound only once the player has tapped, and an iPhone stops it as it sleeps. */
async function wake() {
  if (!kept.get("chime")) return;
  audio ??= new AudioContext();
  await audio.resume();
}

const drawSwitch = () => $("#chime")?.setAttribute("aria-checked", `${!!kept.get("chime")}`);

on("click", "#chime", async () => {
  kept.set("chime", !kept.get("chime"));
  drawSwitch();
  await wake();
  if (kept.get("chime")) play(TURN);
});
document.addEventListener("click", wake);
document.addEventListener("visibilitychange", () => audio && !document.hidden && wake());

arrived.listen(() => {
  drawSwitch();
  const { table } = facts();
  if (!$(".turn, .middle, .ring, .counting, #sheet")) return;
  const cues = $$("[data-cue]").map(({ dataset }) => dataset.cue ?? "");
  const fresh = table === heard.table ? cues.filter((cue) => !heard.cues.includes(cue)) : [];
  heard = { table, cues };
  if (!fresh.length || !kept.get("chime")) return;
  play(fresh.every((cue) => cue === "turn") ? TURN : ALARM);
});

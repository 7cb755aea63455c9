// The camera of "Scan or paste". It runs only while that screen is in sight.
import { submit } from "./codes.js";
import { $, the } from "./page.js";
import { arrived } from "./screen.js";

/** Milliseconds between two looks, and for a look's second tries. */
const PAUSE = 80;
const EFFORT = { effort: Infinity, timeLimit: 80 };
const CAMERA = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };

/** @type {HTMLElement | null} The viewfinder that should have the camera. */
let wanted = null;
/** Aborted when that changes. */
let stay = new AbortController();

function follow() {
  // A link that brings its own code has no need to ask for the camera.
  const finder = document.hidden || location.hash ? null : $("#finder");
  if (finder === wanted) return;
  stay.abort();
  stay = new AbortController();
  wanted = finder;
  if (finder) open(finder, stay.signal);
}

async function open(/** @type {HTMLElement} */ finder, /** @type {AbortSignal} */ signal) {
  const video = /** @type {HTMLVideoElement} */ (the("video", finder));
  /** @type {MediaStream | undefined} */
  let stream;
  const stop = () => {
    for (const track of stream?.getTracks() ?? []) track.stop();
  };
  signal.addEventListener("abort", stop);
  finder.dataset.camera = "starting";
  try {
    // Plain HTTP has no `mediaDevices`.
    stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
    if (signal.aborted) return;
    video.srcObject = stream;
    const [{ decodeQR }] = await Promise.all([import(`${finder.dataset.reader}`), video.play()]);
    finder.dataset.camera = "on";
    await watch(video, decodeQR, signal);
  } catch (error) {
    const isRefused = error instanceof DOMException && error.name === "NotAllowedError";
    const absent = isSecureContext ? "missing" : "insecure";
    if (!signal.aborted) finder.dataset.camera = isRefused ? "refused" : absent;
  } finally {
    stop();
  }
}

/**
 * @param {HTMLVideoElement} video
 * @param {(image: ImageData, options: object) => string} decode
 * @param {AbortSignal} signal
 */
async function watch(video, decode, signal) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const look = () => {
    const { videoWidth: width, videoHeight: height } = video;
    Object.assign(canvas, { width, height });
    context.drawImage(video, 0, 0);
    try {
      return decode(context.getImageData(0, 0, width, height), EFFORT);
    } catch {
      // There is no code in this frame.
      return "";
    }
  };
  // A code that was refused stays in view, and is not sent again.
  let last = "";
  while (!signal.aborted) {
    const code = look();
    if (code && code !== last) submit(code);
    last = code || last;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
}

arrived.listen(follow);
document.addEventListener("visibilitychange", follow);

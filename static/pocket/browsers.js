// Which browser this is, where no test of a feature can tell.

import { isInstalled } from "../js/page.js";

const agent = navigator.userAgent;

/** An iPad says that it is a Mac, but no Mac has a touch screen. */
export const isIOS =
  /iPhone|iPad|iPod/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1);

/** WebKit, which every browser on an iPhone is. */
export const isApple = isIOS || navigator.vendor.startsWith("Apple");

/** It crashes on a module worker under a service worker: WebKit bug 254938. */
export const crashesOnWorkers = isIOS && /(OS |Version\/)16[._]4\b/.test(agent);

/** Android marks a web view with "wv". On an iPhone one lacks "Safari", or adds its app's name. */
export const isInAnotherApp =
  /; wv\)|FBAN|FB_IAB|Instagram|WhatsApp|Snapchat|musical_ly|MicroMessenger| Line\//.test(agent) ||
  (isIOS && !isInstalled() && (!agent.includes("Safari/") || agent.includes(" GSA/")));

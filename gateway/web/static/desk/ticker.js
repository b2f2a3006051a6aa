// A hidden tab's own timers fire once a minute, which would hold up alerts. A worker's do not.
setInterval(() => postMessage(null), 5000);

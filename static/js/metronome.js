// A worker's timer keeps time in a hidden tab, where the page's own is slowed to once a minute.

setInterval(() => postMessage(null), 3000);

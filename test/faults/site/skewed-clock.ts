// Loaded into a worker with --import, to give it the clock of a host that is set wrong.
const now = Date.now;
Date.now = () => now() + Number(process.env.CLOCK_SKEW_MS);

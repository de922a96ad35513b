// Loaded before the server: a second passes at each look at the clock, so an analysis is long on any machine.
let now = 0;
process.uptime = () => ++now;

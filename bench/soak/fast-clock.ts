// Preloaded with --import, which every thread inherits. Timers keep their real pace: only the time of day runs fast.
const [origin = 0, speed = 1] = (process.env.SOAK_CLOCK ?? '').split(',').map(Number);
const realNow = Date.now;
const realUptime = process.uptime.bind(process);

Date.now = () => Math.floor(origin + (realNow() - origin) * speed);
globalThis.Date = new Proxy(Date, {
  construct: (target, given, called) => Reflect.construct(target, given.length > 0 ? given : [Date.now()], called),
});
// Retention checks the clock against this, and would take a fast one for a wrong one.
process.uptime = () => realUptime() * speed;

import { Counter, Histogram } from '../../streams/metrics/client.ts';

const requests = new Counter({
  name: 'tingfeng_http_requests_total',
  help: 'Requests that the gateway has answered.',
  labelNames: ['method', 'route', 'status'],
});
const requestTime = new Histogram({
  name: 'tingfeng_http_request_seconds',
  help: "From a request's headers to the end of its answer.",
  labelNames: ['route'],
  buckets: [0.01, 0.05, 0.25, 1, 5],
});

/** `route` is a pattern, and Node reads only the methods that it knows, so no caller can add labels without end. */
export function countRequest(method: string, route: string, status: number, milliseconds: number): void {
  requests.inc({ method, route, status });
  requestTime.observe({ route }, milliseconds / 1000);
}

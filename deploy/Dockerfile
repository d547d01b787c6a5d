# From the top of the repository: docker build --file deploy/Dockerfile --tag tingfeng .
FROM node:26-slim AS build
WORKDIR /opt/tingfeng
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /opt/tingfeng
COPY --from=build /opt/tingfeng/package.json ./
COPY --from=build /opt/tingfeng/node_modules node_modules
COPY --from=build /opt/tingfeng/dist dist
COPY --from=build /opt/tingfeng/models models
COPY --from=build /opt/tingfeng/topics/released topics/released
RUN ln -s /opt/tingfeng/dist/gateway/cli/main.js /usr/local/bin/tingfeng \
  && install -d -o node -g node -m 700 /data

# The image's own `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
# Only the port that you publish can be reached from outside the container.
ENV TINGFENG_DATA=/data TINGFENG_HOST=0.0.0.0 TINGFENG_STATUS_PORT=8701
EXPOSE 8700
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:8701/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tingfeng"]
CMD ["start"]

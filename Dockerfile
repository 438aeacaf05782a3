# "browser" adds Chromium, for pages that need JavaScript.
ARG VARIANT=plain

FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:22-bookworm-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM node:22-bookworm-slim AS plain

FROM plain AS browser
RUN apt-get update && apt-get install -y --no-install-recommends chromium chromium-sandbox && rm -rf /var/lib/apt/lists/*

FROM ${VARIANT}
ENV NODE_ENV=production SLUICE_DATA_DIR=/data
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/package.json package.json
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/models models
COPY --from=build /app/docs/openapi.json docs/openapi.json
COPY --from=build /app/deploy/templates deploy/templates
RUN ln -s /app/bin/sluice.js /usr/local/bin/sluice && install -d -o node -g node -m 700 /data
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000 9464
CMD ["node", "bin/sluice.js", "up"]

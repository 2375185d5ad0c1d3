FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image holds what the package holds, with the lockfile's versions of its dependencies.
# Of the optional ones it needs only the typesetter's addon, which npm has chosen for this platform above.
RUN npm pack && tar -xzf parlour-*.tgz && cp package-lock.json package/ \
  && cd package && npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund \
  && cp -r ../node_modules/@myriaddreamin/typst-ts-node-compiler-* node_modules/@myriaddreamin/

FROM node:22-bookworm-slim
# Without these fonts, a PDF would show code points in place of Chinese, Japanese and Korean.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package ./
RUN chmod +x dist/parlour.mjs && ln -s /app/dist/parlour.mjs /usr/local/bin/parlour && install -d -o node -g node /data
USER node
ENV HOST=0.0.0.0 PORT=3000 DATA_DIR=/data MALLOC_ARENA_MAX=2 NODE_OPTIONS=--v8-pool-size=1
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["parlour"]
CMD ["serve"]

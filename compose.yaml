# Parlour on PostgreSQL. Settings go in a .env file beside this one: see docs/server.md.
services:
  parlour:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgresql://parlour:${POSTGRES_PASSWORD:?Set it in .env}@postgres/parlour
      SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "parlour"]
      interval: 2s
      retries: 30

volumes:
  postgres:

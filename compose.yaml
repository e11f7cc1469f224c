services:
  setpiece:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put your bot's token in .env as DISCORD_TOKEN}
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/setpiece.db}
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
      FLOOD_LIMIT: ${FLOOD_LIMIT:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
    volumes:
      - data:/data

volumes:
  data:

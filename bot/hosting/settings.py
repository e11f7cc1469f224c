"""Settings, from the environment or a .env file in the working folder."""

import re
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.interactions.flood import USES_A_MINUTE


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=lambda: f"sqlite:///{user_data_path('setpiece', False) / 'setpiece.db'}")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    flood_limit: int = Field(default=USES_A_MINUTE, ge=0)
    health_host: str = "127.0.0.1"
    health_port: int | None = Field(default=None, ge=1, le=65535)
    shard_count: int | None = Field(default=None, ge=1, le=10_000)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards(cls, typed: str | None, info: ValidationInfo) -> list[int] | None:
        if typed is None:
            return None
        if (count := info.data.get("shard_count")) is None:
            raise PydanticCustomError("shards", "It needs SHARD_COUNT, the number of shards in all processes")
        shards: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*-\s*", "-", typed).strip("[], ")):
            span = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
                message = "List shards from 0 to {last}, like 0,1 or 0-3, not “{part}”"
                raise PydanticCustomError("shards", message, {"last": count - 1, "part": part})
            shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(shards)

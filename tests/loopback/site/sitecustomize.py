"""On PYTHONPATH, this points an unmodified `setpiece run` at the stand-in for Discord."""

import os

import discord.gateway
import discord.http
import yarl

address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

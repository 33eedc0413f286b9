"""Signs in with the Python SDK's client at the URL that is given, calls `balance`, and prints the answer."""

import asyncio
import sys

import httpx2
from mcp import ClientSession
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata


class Memory:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


async def main(url):
    granted = {}

    async def browse(address):
        async with httpx2.AsyncClient() as browser:
            granted.update(httpx2.URL((await browser.get(address)).headers["location"]).params)

    async def come_back():
        return AuthorizationCodeResult(**granted)

    metadata = OAuthClientMetadata(redirect_uris=["http://127.0.0.1/callback"], token_endpoint_auth_method="none")
    auth = OAuthClientProvider(url, metadata, Memory(), browse, come_back)
    async with (
        httpx2.AsyncClient(auth=auth) as http,
        streamable_http_client(url, http_client=http) as (read, write),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        print((await session.call_tool("balance", {})).content[0].text)


asyncio.run(main(sys.argv[1]))

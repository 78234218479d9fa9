"""A loopback front for the in-memory broker that adds what it lacks: TLS, SASL logins and aborted transactions."""

import asyncio
import base64
import hashlib
import hmac
import struct
import threading

from aiokafka.protocol.admin import ApiVersionResponse_v0, SaslAuthenticateResponse_v1, SaslHandShakeResponse_v1
from aiokafka.protocol.fetch import FetchRequest_v11, FetchResponse_v11
from aiokafka.record.util import calc_crc32c

FETCH, HANDSHAKE, API_VERSIONS, AUTHENTICATE = 1, 17, 18, 36
UNSUPPORTED_MECHANISM, NO_SASL_HERE, AUTHENTICATION_FAILED = 33, 34, 58
USER = "geoparser"


class Front:
    """Once it is made, the broker gives the front's address as its own, so every connection comes through it."""

    def __init__(self, broker, tls=None, mechanism=None, secret=None, aborted=()):
        self.mechanism, self.secret, self.aborted = mechanism, secret, list(aborted)
        self._upstream = broker.bootstrap_servers.split(":")
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls))
        port = self._server.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{port}"
        broker.control("broker_set_host_port", 1, b"127.0.0.1", port)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def hang_up(self):
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.close)

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.hang_up()

    async def _serve(self, reader, writer):
        from_broker, to_broker = await asyncio.open_connection(*self._upstream)
        self._writers.add(writer)
        login, logged_in = None, self.mechanism is None
        try:
            while True:
                request = await read_frame(reader)
                api, _, correlation, name_length = struct.unpack_from(">hh4sh", request)
                body = request[10 + name_length :]
                if api == HANDSHAKE and not self.mechanism:
                    answer = SaslHandShakeResponse_v1(NO_SASL_HERE, []).encode()
                elif api == HANDSHAKE:
                    known = body[2:].decode() == self.mechanism
                    login = self._login()
                    next(login)
                    answer = SaslHandShakeResponse_v1(0 if known else UNSUPPORTED_MECHANISM, [self.mechanism]).encode()
                elif api == AUTHENTICATE:
                    reply, logged_in = login.send(body[4:].decode())
                    refusal = (AUTHENTICATION_FAILED, "invalid credentials") if reply is None else (0, None)
                    answer = SaslAuthenticateResponse_v1(*refusal, (reply or "").encode(), 0).encode()
                elif logged_in or api == API_VERSIONS:
                    to_broker.write(frame(request))
                    answer = self._amend(api, body, (await read_frame(from_broker))[4:])
                else:
                    return
                writer.write(frame(correlation + answer))
        except OSError, EOFError:
            pass
        finally:
            self._writers.discard(writer)
            writer.close()
            to_broker.close()

    def _login(self):
        """Is sent each message of the client. Yields the reply, None to refuse, and whether the login is complete."""
        first = yield
        if self.mechanism.startswith("SCRAM"):
            yield from scram(first, self.secret, self.mechanism.removeprefix("SCRAM-").replace("-", "").lower())
        else:
            wanted = f"\0{USER}\0{self.secret}" if self.mechanism == "PLAIN" else f"auth=Bearer {self.secret}\1\1"
            yield ("", True) if first.endswith(wanted) else (None, False)

    def _amend(self, api, request, answer):
        if api == API_VERSIONS:
            versions = ApiVersionResponse_v0.decode(answer).api_versions
            return ApiVersionResponse_v0(0, [*versions, (HANDSHAKE, 1, 1), (AUTHENTICATE, 1, 1)]).encode()
        if api == FETCH and self.aborted:
            # As Kafka does, it names aborted transactions only to a client that asks for committed records.
            asked = FetchRequest_v11.decode(request).isolation_level == 1
            response = FetchResponse_v11.decode(answer)
            for _, partitions in response.topics:
                partitions[:] = [self._with_aborted(*partition, asked) for partition in partitions]
            return response.encode()
        return answer

    def _with_aborted(self, number, error, end, stable, start, _, replica, records, asked):
        batches, aborted = bytearray(records or b""), []
        at = 0
        while at < len(batches):
            offset, length, producer = struct.unpack_from(">qi31xq", batches, at)
            stop = at + 12 + length
            # The in-memory broker writes transaction markers without a checksum.
            struct.pack_into(">I", batches, at + 17, calc_crc32c(bytes(batches[at + 21 : stop])))
            if asked and offset in self.aborted and batches[at + 22] & 0x10:  # the batch is transactional
                aborted.append((producer, offset))
            at = stop
        return number, error, end, stable, start, aborted, replica, bytes(batches)


def scram(first, password, digest):
    """The server's side of RFC 5802."""
    bare = first.removeprefix("n,,")
    salt, rounds = b"front-salt", 4096
    challenge = f"r={bare.split(',r=')[1]}front,s={base64.b64encode(salt).decode()},i={rounds}"
    final, _, proof = (yield challenge, False).partition(",p=")
    salted = hashlib.pbkdf2_hmac(digest, password.encode(), salt, rounds)
    client_key = hmac.digest(salted, b"Client Key", digest)
    exchange = f"{bare},{challenge},{final}".encode()
    signature = hmac.digest(hashlib.new(digest, client_key).digest(), exchange, digest)
    expected = bytes(map(int.__xor__, client_key, signature, strict=True))
    if not bare.startswith(f"n={USER},") or base64.b64decode(proof) != expected:
        yield None, False
    verifier = hmac.digest(hmac.digest(salted, b"Server Key", digest), exchange, digest)
    yield f"v={base64.b64encode(verifier).decode()}", True


def frame(message):
    return struct.pack(">i", len(message)) + message


async def read_frame(reader):
    [length] = struct.unpack(">i", await reader.readexactly(4))
    if not 0 < length < 2**26:  # such as the start of a TLS handshake
        raise EOFError
    return await reader.readexactly(length)

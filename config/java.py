"""The `java` section."""

from typing import Annotated, Literal, Self

from pydantic import SecretStr, model_validator

from config.values import Address, Host, Port, Section, Url, address


class JavaConfig(Section):
    enabled: bool = True
    """Admit Java players."""
    host: Host = "0.0.0.0"
    """The address to listen on."""
    port: Port = 25565
    """The TCP port. If it is busy and the file has no `java` section, the proxy warns and carries on."""
    upstream: Annotated[Address, address(25565)] | None = None
    """The server behind the proxy, as `host:port`. `null`: the built-in lobby."""
    forwarding: Literal["none", "velocity"] = "none"
    """How the upstream learns who a player is. `velocity`: Velocity's modern forwarding."""
    behind_velocity: bool = False
    """Admit only players whom a Velocity proxy in front forwards, signed with `forwarding-secret`."""
    forwarding_secret: SecretStr | None = None
    """The secret shared with Velocity and the upstream."""
    session_url: Url = "https://sessionserver.mojang.com/"
    """The session server that verifies players' sign-in."""

    @model_validator(mode="after")
    def _has_its_secret(self) -> Self:
        if (self.behind_velocity or self.forwarding == "velocity") and not self.forwarding_secret:
            raise ValueError(
                "forwarding needs a secret; set `forwarding-secret` to the one that Velocity uses"
            )
        return self

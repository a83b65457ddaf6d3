package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"

	"github.com/df-mc/go-nethernet"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/sandertv/gophertunnel/minecraft"
	"github.com/sandertv/gophertunnel/minecraft/protocol/login"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"

	"peers/internal/codec"
	"peers/internal/network"
)

// credentials are a multiplayer token and the private key (SEC 1, DER) that the player holds.
type credentials struct {
	Token string
	Key   []byte
	// Offer is the identity in the NetherNet offer, if there is one.
	Offer *struct {
		Token, Domain string
		Key           []byte
	}
}

// open parses the keys. Nil credentials give a fresh key and no token, for an offline login.
func (c *credentials) open() (key *ecdsa.PrivateKey, token string, offer *nethernet.Identity, err error) {
	if c == nil {
		key, err = ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
		return key, "", nil, err
	}
	if key, err = x509.ParseECPrivateKey(c.Key); err == nil && c.Offer != nil {
		offer = &nethernet.Identity{Token: c.Offer.Token, Domain: c.Offer.Domain}
		offer.PrivateKey, err = x509.ParseECPrivateKey(c.Offer.Key)
	}
	return key, c.Token, offer, err
}

// loginRewriter swaps the Login and its key on the way out. gophertunnel's Dialer makes its own key, and takes
// a token only from Xbox Live; this way the rest of the handshake is still the library's.
type loginRewriter struct {
	network.Version
	key        *ecdsa.PrivateKey
	token      string
	clientData json.RawMessage
}

func (r loginRewriter) ConvertFromLatest(pk packet.Packet, conn *minecraft.Conn) []packet.Packet {
	if request, ok := pk.(*packet.Login); ok {
		*codec.Private[*ecdsa.PrivateKey](conn, "privateKey") = r.key
		data := conn.ClientData()
		_ = json.Unmarshal(r.clientData, &data) // join has checked it
		if r.token == "" {
			request.ConnectionRequest = login.EncodeOffline(conn.IdentityData(), data, r.key, false)
		} else {
			request.ConnectionRequest = login.Encode(r.legacyChain(), data, r.key, r.token, false)
		}
	}
	return []packet.Packet{pk}
}

// legacyChain vouches for nothing; login.Encode insists on one.
func (r loginRewriter) legacyChain() string {
	options := (&jose.SignerOptions{}).WithHeader("x5u", login.MarshalPublicKey(&r.key.PublicKey))
	signer, _ := jose.NewSigner(jose.SigningKey{Key: r.key, Algorithm: jose.ES384}, options)
	link, _ := jwt.Signed(signer).Claims(jwt.Claims{}).Serialize()
	return `{"chain":["` + link + `"]}`
}

//! Bytes, spelt in hexadecimal or Base64.

use super::SPACES;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(crate) fn decode_hex(text: &str) -> Option<Vec<u8>> {
    let nibble = |digit: u8| char::from(digit).to_digit(16).map(|value| value as u8);
    let (pairs, odd) = text.as_bytes().as_chunks();
    odd.is_empty()
        .then(|| pairs.iter().map(|&[high, low]| Some(nibble(high)? << 4 | nibble(low)?)).collect())?
}

/// White space may stand anywhere. Padding is required, and the bits that it leaves over are zero.
pub(crate) fn decode_base64(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len() / 4 * 3);
    let (mut held, mut bits, mut padding) = (0_u32, 0, 0);
    for symbol in text.bytes().filter(|byte| !SPACES.contains(&char::from(*byte))) {
        let value = match symbol {
            b'=' => {
                padding += 1;
                continue;
            }
            _ if padding > 0 => return None,
            b'A'..=b'Z' => symbol - b'A',
            b'a'..=b'z' => symbol - b'a' + 26,
            b'0'..=b'9' => symbol - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            _ => return None,
        };
        held = held << 6 | u32::from(value);
        bits += 6;
        if bits >= 8 {
            bits -= 8;
            bytes.push((held >> bits) as u8);
            held &= (1 << bits) - 1;
        }
    }
    (held == 0 && matches!((bits, padding), (0, 0) | (2, 1) | (4, 2))).then_some(bytes)
}

pub(crate) fn encode_hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

pub(crate) fn encode_base64(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    for chunk in bytes.chunks(3) {
        let group = chunk.iter().chain(&[0, 0]).take(3).fold(0, |sum, byte| sum << 8 | usize::from(*byte));
        text.extend((0..4).map(|n| match n <= chunk.len() {
            true => char::from(BASE64[group >> (18 - 6 * n) & 63]),
            false => '=',
        }));
    }
    text
}

spelt_type! {
    /// An `xs:hexBinary`.
    HexBinary: Vec<u8> = |text, _| decode_hex(text)
}

spelt_type! {
    /// An `xs:base64Binary`.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Base64Binary;
    ///
    /// let encoded = Base64Binary::from(b"mate".to_vec());
    /// assert_eq!(encoded.as_str(), "bWF0ZQ==");
    /// assert_eq!(encoded.to_bytes(), b"mate");
    /// ```
    Base64Binary: Vec<u8> = |text, _| decode_base64(text)
}

macro_rules! binary {
    ($name:ident, $encode:ident) => {
        impl $name {
            /// The decoded bytes.
            pub fn to_bytes(&self) -> Vec<u8> {
                self.value()
            }
        }

        /// No bytes.
        impl Default for $name {
            fn default() -> Self {
                Self(Box::default())
            }
        }

        impl From<&[u8]> for $name {
            fn from(bytes: &[u8]) -> Self {
                Self($encode(bytes).into())
            }
        }

        impl From<Vec<u8>> for $name {
            fn from(bytes: Vec<u8>) -> Self {
                bytes.as_slice().into()
            }
        }
    };
}

binary!(HexBinary, encode_hex);
binary!(Base64Binary, encode_base64);

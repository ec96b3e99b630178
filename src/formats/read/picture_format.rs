//! Telling a picture from text by its first bytes.

use super::options::Options;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PictureFormat {
    Png,
    Jpeg,
    Gif,
    Bmp,
    /// PBM, PGM or PPM.
    Pnm,
    WebP,
    Svg,
    /// One that is not read, by name.
    Other(&'static str),
}

impl PictureFormat {
    /// Some signatures are letters, which a maze or its title could begin with, so more than the
    /// signature is checked.
    pub fn detect(options: &Options, bytes: &[u8]) -> Option<Self> {
        let is_binary = || bytes.iter().take(32).any(|&byte| byte == 0);
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'B', b'M', ..] if is_binary() => Self::Bmp,
            [b'P', b'1'..=b'6', rest @ ..]
                if begins_pnm_header(rest) && !options.legend_has_any("P") =>
            {
                Self::Pnm
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Self::Other("TIFF"),
            _ if begins_svg(bytes) => Self::Svg,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Pnm => "PGM, PBM or PPM",
            Self::WebP => "WebP",
            Self::Svg => "SVG",
            Self::Other(name) => name,
        }
    }

    /// Why this build does not read the format.
    pub fn refusal(self) -> Option<String> {
        let name = self.name();
        let feature = match self {
            Self::Other(_) => return Some(format!("a {name} picture is not read; save it as PNG")),
            Self::Png if !cfg!(feature = "png") => "png",
            Self::Svg if !cfg!(feature = "svg") => "svg",
            Self::Png | Self::Svg => return None,
            _ if cfg!(feature = "pictures") => return None,
            _ => "pictures",
        };
        Some(format!("reading {name} pictures needs mazeroll's feature `{feature}`"))
    }
}

/// White space, and then a comment or the width.
fn begins_pnm_header(rest: &[u8]) -> bool {
    let after_space = rest.trim_ascii_start();
    after_space.len() < rest.len() && matches!(after_space, [b'#' | b'0'..=b'9', ..])
}

/// A declaration or a comment may stand before the element.
fn begins_svg(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"<") && text.windows(4).take(1 << 12).any(|it| it == b"<svg")
}

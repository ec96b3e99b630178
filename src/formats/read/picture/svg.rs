//! From an SVG document to pixels.

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Rect, Size, Tree};

use super::pixels::Pixels;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::draw::embedding;
use crate::memory;

/// The longer side is drawn with at least and at most so many pixels.
const SIDES: [f32; 2] = [1200.0, 4096.0];

/// Neither is drawn, so a maze that is made of them would be misread.
const UNDRAWN: [&str; 2] = ["image", "foreignObject"];

/// How many times its shapes may cover the picture.
const MOST_COATS: f32 = 200.0;

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("this SVG cannot be read: {cause}"))
}

fn document(bytes: &[u8]) -> Result<Document<'_>> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(str::from_utf8(bytes).map_err(broken)?, options).map_err(broken)
}

/// The text of our own element, and the checksums that the drawing round it may be stored with.
pub(super) fn embedded(bytes: &[u8]) -> Result<Option<(String, Vec<u32>)>> {
    let document = document(bytes)?;
    let mut elements = document.root_element().children();
    let Some(ours) = elements.find(|it| it.attribute("id") == Some(embedding::KEYWORD)) else {
        return Ok(None);
    };
    let (drawn, range) = (document.root_element().range(), ours.range());
    let text = document.input_text();
    let parts = [&text[drawn.start..range.start], &text[range.end..drawn.end]];
    let checksums = [embedding::BASE, 1].map(|base| embedding::of_markup(parts, base));
    Ok(Some((ours.text().unwrap_or_default().to_owned(), checksums.into())))
}

pub(super) fn render(bytes: &[u8]) -> Result<Pixels> {
    let document = document(bytes)?;
    if let Some(element) = document.descendants().find(|it| UNDRAWN.contains(&it.tag_name().name()))
    {
        let place = document.text_pos_at(element.range().start);
        let cause = format!(
            "its <{}> is not drawn, since no other file is ever loaded; save it as PNG",
            element.tag_name().name()
        );
        return Err(broken(cause).at(place.row as usize, place.col as usize));
    }
    let loads_nothing = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    let options = Options { image_href_resolver: loads_nothing, ..Options::default() };
    let tree = Tree::from_xmltree(&document, &options).map_err(broken)?;

    let size = tree.size();
    if cost(tree.root(), size) > MOST_COATS {
        return Err(broken(
            "it has filters or so many layers that drawing it could take hours; save it as PNG",
        ));
    }
    let longer = size.width().max(size.height());
    // A whole scale keeps the edges of a drawing on pixels.
    let scale = (SIDES[0] / longer).ceil().min(SIDES[1] / longer);
    let [width, height] =
        [size.width(), size.height()].map(|side| ((side * scale).round() as u32).max(1));
    let mut samples = memory::filled(0, 4 * (width * height) as usize)?;
    let mut pixmap = PixmapMut::from_bytes(&mut samples, width, height)
        .ok_or_else(|| broken("it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap);
    let plain = Vec::from_iter(pixmap.pixels_mut().iter().map(|pixel| pixel.demultiply()));
    for (sample, it) in samples.as_chunks_mut().0.iter_mut().zip(plain) {
        *sample = [it.red(), it.green(), it.blue(), it.alpha()];
    }
    Ok(Pixels::new(width as usize, height as usize, 4, samples))
}

/// How many times the boxes of the shapes and layers cover the picture. A filter has no such bound.
fn cost(group: &Group, size: Size) -> f32 {
    let of_node = |node: &Node| {
        let share = |it: Rect| {
            (it.width() / size.width()).min(1.0) * (it.height() / size.height()).min(1.0)
        };
        let mut coats = node.abs_stroke_bounding_box().map_or(0.0, share);
        if let Node::Group(inner) = node {
            coats = cost(inner, size) + if inner.should_isolate() { coats } else { 0.0 };
        }
        node.subroots(|root| coats += cost(root, size));
        coats
    };
    if group.filters().is_empty() {
        group.children().iter().map(of_node).sum()
    } else {
        f32::INFINITY
    }
}

//! The class `Picture`.

use std::path::PathBuf;
use std::sync::Arc;

use mazeroll::formats::Drawing;
use mazeroll::level::{AuditReport, GradeReport, Solution};
use mazeroll::{ErrorKind, Level};
use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use serde::{Deserialize, Serialize};

use super::output::{Reduced, array, reduce};
use crate::failure::{Failure, Outcome};
use crate::input::{Keywords, values};
use crate::work::{self, UNBOUNDED};

/// What `draw` gives. It shows itself in a notebook, and `print` draws it in the terminal.
#[pyclass(module = "mazeroll", frozen, eq)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    level: Level,
    overlay: Option<Overlay>,
    cell_pixels: Option<usize>,
    title: Option<String>,
    key: Option<bool>,
    animate: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Overlay {
    Solution(Arc<Solution>),
    Audit(Arc<AuditReport>),
    Grade(Arc<GradeReport>),
}

/// Pictures are equal if they show the same, however their levels are played.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.drawing() == other.drawing()
    }
}

impl Picture {
    pub fn new(level: &Level, overlay: Option<Overlay>) -> Self {
        Self {
            level: level.clone(),
            overlay,
            cell_pixels: None,
            title: None,
            key: None,
            animate: None,
        }
    }

    pub fn with(self, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut keywords = Keywords::of("draw", options);
        let cell_pixels = keywords.take("cell_pixels", values::count)?;
        let title = keywords.take("title", values::text)?;
        let key = keywords.take("key", values::flag)?;
        let animate = keywords.take("animate", values::flag)?;
        keywords.finish()?;
        Ok(Self { cell_pixels, title, key, animate, ..self })
    }

    fn drawing(&self) -> Drawing<'_> {
        let drawing = match &self.overlay {
            None => self.level.draw(),
            Some(Overlay::Solution(solution)) => solution.draw(&self.level),
            Some(Overlay::Audit(report)) => report.draw(&self.level),
            Some(Overlay::Grade(report)) => report.draw(&self.level),
        };
        let mut drawing = drawing.key(self.key != Some(false)).animated(self.animate == Some(true));
        if let Some(pixels) = self.cell_pixels {
            drawing = drawing.cell_pixels(pixels);
        }
        if let Some(title) = &self.title {
            drawing = drawing.title(title);
        }
        drawing
    }

    fn render<T: Send + 'static>(
        &self,
        py: Python,
        form: fn(Drawing) -> Outcome<T>,
    ) -> PyResult<T> {
        let picture = self.clone();
        work::single(py, UNBOUNDED, move || form(picture.drawing()))
    }
}

#[pymethods]
impl Picture {
    /// An SVG document.
    pub fn to_svg(&self, py: Python) -> PyResult<String> {
        self.render(py, |drawing| Ok(drawing.to_svg()?))
    }

    /// The bytes of a PNG file.
    fn to_png<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.render(py, |drawing| Ok(drawing.to_png()?))?))
    }

    /// The pixels of that file, as bytes of the shape (height, width, 3).
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let pixels = self.render(py, |drawing| {
            let decoded = image::load_from_memory(&drawing.to_png()?);
            let too_large = |error| Failure::new(ErrorKind::TooLarge, format!("{error}"));
            Ok(decoded.map_err(too_large)?.into_rgb8())
        })?;
        let shape = [pixels.height() as usize, pixels.width() as usize, 3];
        array(py, pixels.into_raw(), shape)
    }

    /// Writes a file whose name ends in .svg or .png.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let bytes = match extension.to_str() {
            Some("svg") => PyBytes::new(py, self.to_svg(py)?.as_bytes()),
            Some("png") => self.to_png(py)?,
            _ => {
                let failure = Failure::invalid("the name must end in .svg or .png");
                return Err(failure.within(path.display()).into());
            }
        };
        path.into_pyobject(py)?.call_method1("write_bytes", (bytes,)).map(drop)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        self.to_svg(py)
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        self.render(py, |drawing| Ok(drawing.to_text()?.trim_end_matches('\n').into()))
    }

    fn __repr__(&self) -> String {
        format!("Picture(rows={}, cols={})", self.level.grid().rows(), self.level.grid().cols())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}

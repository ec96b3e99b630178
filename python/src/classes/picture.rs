//! The class `Picture`.

use std::path::PathBuf;
use std::sync::Arc;

use mazeroll::ErrorKind;
use mazeroll::formats::Drawing;
use mazeroll::front::{self, Game, Path, Score, Survey};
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
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    maze: Arc<front::Maze>,
    overlay: Option<Overlay>,
    cell_pixels: Option<usize>,
    title: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Overlay {
    Solution(Arc<Path>),
    Audit(Arc<Survey>),
    Grade(Arc<Score>),
}

impl Picture {
    pub fn of_maze(maze: Arc<front::Maze>) -> Self {
        Self { maze, overlay: None, cell_pixels: None, title: None }
    }

    pub fn of_game(game: &Game, overlay: Overlay) -> Outcome<Self> {
        Ok(Self { overlay: Some(overlay), ..Self::of_maze(game.shown()?) })
    }

    pub fn with(self, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut keywords = Keywords::of("draw", options);
        let cell_pixels = keywords.take("cell_pixels", values::count)?;
        let title = keywords.take("title", values::text)?;
        keywords.finish()?;
        Ok(Self { cell_pixels, title, ..self })
    }

    fn drawing(&self) -> Drawing<'_> {
        let maze = self.maze.drawing();
        let mut drawing = match &self.overlay {
            None => maze,
            Some(Overlay::Solution(path)) => maze.route(&path.track),
            Some(Overlay::Audit(survey)) => survey.draw(maze),
            Some(Overlay::Grade(score)) => score.draw(maze),
        };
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
        format!("Picture(rows={}, cols={})", self.maze.grid.rows(), self.maze.grid.cols())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce(py, self)
    }
}

//! Draws the manual's plots: estimates with intervals, over a logarithmic axis.

use crate::root;
use anyhow::Result;
use plotters::prelude::*;
use std::ops::Range;

const COLOURS: [RGBColor; 3] =
    [RGBColor(0, 90, 170), RGBColor(200, 90, 0), RGBColor(110, 110, 110)];

pub struct Mark {
    pub x: f64,
    /// Low, estimate, high.
    pub y: [f64; 3],
    pub label: String,
    /// Where the label starts, in pixels from the mark.
    pub offset: (i32, i32),
}

pub struct Series {
    pub name: &'static str,
    pub joined: bool,
    pub marks: Vec<Mark>,
}

pub struct Plot {
    pub title: &'static str,
    pub x: (&'static str, Range<f64>),
    pub y: (&'static str, Range<f64>),
    pub series: Vec<Series>,
}

impl Plot {
    /// Writes `docs/images/NAME.svg`.
    pub fn save(&self, name: &str) -> Result<()> {
        let path = root().join(format!("docs/images/{name}.svg"));
        let area = SVGBackend::new(&path, (820, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let (font, range) = (("sans-serif", 16), self.y.1.clone());
        let mut chart = ChartBuilder::on(&area)
            .caption(self.title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(64)
            .build_cartesian_2d(self.x.1.clone().log_scale(), range.clone())?;
        let whole = |value: &f64| format!("{value:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.x.0).y_desc(self.y.0).label_style(font).max_light_lines(0);
        mesh.bold_line_style(RGBColor(228, 228, 228))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .draw()?;

        for (series, colour) in self.series.iter().zip(COLOURS) {
            let marks = || {
                series
                    .marks
                    .iter()
                    .map(|mark| (mark, mark.y.map(|y| y.clamp(range.start, range.end))))
            };
            if series.joined {
                chart.draw_series(LineSeries::new(
                    marks().map(|(mark, y)| (mark.x, y[1])),
                    colour,
                ))?;
            }
            let bars = marks().map(|(mark, [low, y, high])| {
                ErrorBar::new_vertical(mark.x, low, y, high, colour.filled(), 8)
            });
            chart
                .draw_series(bars)?
                .label(series.name)
                .legend(move |at| Circle::new(at, 4, colour.filled()));
            chart.draw_series(marks().filter(|(mark, _)| !mark.label.is_empty()).map(
                |(mark, y)| {
                    let text =
                        Text::new(mark.label.clone(), mark.offset, font.into_font().color(&colour));
                    EmptyElement::at((mark.x, y[1])) + text
                },
            ))?;
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .label_font(font)
            .draw()?;
        Ok(area.present()?)
    }
}

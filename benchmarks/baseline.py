"""The yardstick: a bare Flask, SQLAlchemy and Jinja page that reads and renders 30 rows."""

from pathlib import Path

from flask import Flask, render_template
from flask_sqlalchemy import SQLAlchemy
from jinja2 import DictLoader
from sqlalchemy import select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

PAGE = """<!doctype html><title>Rows</title><table>{% for row in rows %}
<tr><td>{{ row.id }}<td>{{ row.name }}<td>{{ row.points }}<td>{{ row.total }}{% endfor %}</table>"""


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "rows"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    points: Mapped[int]
    total: Mapped[int]


def create_baseline(folder: Path) -> Flask:
    app, db = Flask(__name__), SQLAlchemy(model_class=Base)
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{folder / 'baseline.sqlite'}"
    app.jinja_env.loader = DictLoader({"rows.html": PAGE})
    db.init_app(app)
    with app.app_context():
        db.create_all()
        db.session.add_all(Row(name=f"Hand {n}", points=n, total=n * n) for n in range(30))
        db.session.commit()

    @app.get("/")
    def rows() -> str:
        found = db.session.scalars(select(Row).order_by(Row.id).limit(30)).all()
        return render_template("rows.html", rows=found)

    return app

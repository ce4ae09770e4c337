"""Alembic's entry point. `migrate` hands it a connection that is already in a transaction."""

from alembic import context

from scorekeeper.store.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
context.run_migrations()

"""Reading what people write: order sheets, scenarios and settings."""

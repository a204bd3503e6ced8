"""Pictures of finished pages: for the preview, a change report and a store's listing."""

"""The tracking paper's own pipeline (Couceiro 2022): DeepSORT in each view, a zone a camera, and K-means teams."""

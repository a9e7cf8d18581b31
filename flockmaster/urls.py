from django.urls import include, path

from flockmaster import backup_download, error_pages, health, phones_page

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("account/backup/", backup_download.download_backup, name="download-backup"),
    path("account/phones/", phones_page.let_phones_join, name="phones"),
    path("", include("tournaments.urls")),
]
handler404 = error_pages.not_found
handler500 = error_pages.server_error

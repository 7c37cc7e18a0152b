# Every night, four shards on one shared volume. Each keeps its own workspace there, and when it is
# done merges its findings into /data/all and writes the report.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pytifex
spec:
  # Kubernetes seldom applies fsGroup to such a volume, so user 1000 must be able to write to it
  # already. On an NFS server, run `chown 1000:1000` on the exported folder.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 5Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: pytifex-nightly
spec:
  schedule: "17 3 * * *"
  # Two nights at once would share the shards' workspaces.
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      completionMode: Indexed
      # Keep these two equal to SHARDS below.
      completions: 4
      parallelism: 4
      # A shard that keeps failing must not end the others before they have merged.
      backoffLimitPerIndex: 2
      # A night that never ended would forbid all later ones.
      activeDeadlineSeconds: 10800
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 1000
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: pytifex
              # Push the image of deploy/Dockerfile to your registry, and name it here.
              image: pytifex
              command: [sh, -ec]
              args:
                - |
                  shard=$((JOB_COMPLETION_INDEX + 1))
                  own=/data/shard-$shard
                  if ! mkdir -p "$own" /data/all/corpus; then
                    echo "Make the volume writable for user $(id -u); see deploy/job.yaml." >&2
                    exit 2
                  fi
                  pytifex corpus merge /usr/share/pytifex/corpus /data/all --workspace "$own"
                  # What a failed hunt had found is merged too.
                  status=0
                  pytifex nightly --time 30m --shard "$shard/$SHARDS" --workspace "$own" || status=$?
                  pytifex corpus merge "$own" --workspace /data/all
                  pytifex report --workspace /data/all
                  exit "$status"
              env:
                - name: SHARDS
                  value: "4"
                - name: GITHUB_TOKEN
                  valueFrom:
                    secretKeyRef: { name: pytifex, key: github-token, optional: true }
              resources:
                requests: { cpu: "2", memory: 4Gi }
                limits: { cpu: "2", memory: 10Gi }
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - name: data
              persistentVolumeClaim:
                claimName: pytifex
